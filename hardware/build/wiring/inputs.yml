options: {fontname: DejaVu Sans}

connectors:
  PI:
    type: Header
    pins: [30, 29, 31, 25]
    pinlabels: [GND, GPIO5, GPIO6, GND]
    show_pincount: false
  BOARD: {type: Perfboard, pins: [3V3], show_pincount: false, notes: Where R5 and R6 meet}
  C5: &part {type: 100 nF, pincount: 2, show_pincount: false}
  R12: {<<: *part, type: 4.7 kΩ}
  R13: {<<: *part, type: 4.7 kΩ}
  C6: *part
  R10: {<<: *part, type: 1 kΩ}
  R11: {<<: *part, type: 1 kΩ}
  WAKE: {type: Relay contact, pins: [COM, "NO"], show_pincount: false, notes: No voltage of its own}
  RESET: {type: Key switch, pins: ["NO", COM], show_pincount: false}

cables:
  WAKE_LEADS: &wire {colors: [BK, GN], show_name: false, show_wirecount: false, show_wirenumbers: false}
  PULL_UP: {<<: *wire, colors: [OG]}
  RESET_LEADS: {<<: *wire, colors: [VT, BK]}
  TO_WAKE: {<<: *wire, notes: twisted}
  TO_RESET: {<<: *wire, colors: [VT, BK], notes: twisted}

connections:
  - [PI: [30, 29], WAKE_LEADS: [1, 2], C5: [1, 2]]
  - [BOARD: 3V3, PULL_UP: 1, R12: 1]
  - [PULL_UP: 1, R13: 1]
  - [PI: [31, 25], RESET_LEADS: [1, 2], C6: [1, 2]]
  - [C5: 2, "--", R10: 1]
  - [R12: 2, "--", R10: 2]
  - [R13: 2, "--", R11: 1]
  - [C6: 1, "--", R11: 2]
  - [C5: 1, TO_WAKE: 1, WAKE: COM]
  - [R10: 2, TO_WAKE: 2, WAKE: "NO"]
  - [R11: 1, TO_RESET: 1, RESET: "NO"]
  - [C6: 2, TO_RESET: 2, RESET: COM]
