options: {fontname: DejaVu Sans}

connectors:
  RAILS: {type: LED supply, pins: [5V, GND], show_pincount: false, notes: After the fuse}
  FRONT: &button
    type: Button with a 5 V lamp
    pins: [lamp +, lamp -, COM, "NO"]
    show_pincount: false
    notes: "COM and NO as above.\nNever join them to the lamp"
  BACK: *button

cables:
  TO_FRONT: &wire {gauge: 20 AWG, colors: [RD, BK], show_name: false, show_wirecount: false, show_wirenumbers: false}
  TO_BACK: *wire

connections:
  - [RAILS: [5V, GND], TO_FRONT: [1, 2], FRONT: [lamp +, lamp -]]
  - [RAILS: [5V, GND], TO_BACK: [1, 2], BACK: [lamp +, lamp -]]
