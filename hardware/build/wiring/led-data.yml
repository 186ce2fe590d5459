options: {fontname: DejaVu Sans}

connectors:
  PI: {type: Header, pins: [19, 39], pinlabels: [GPIO10, GND], show_pincount: false}
  RAILS: {type: LED supply, pins: [GND, 5V], show_pincount: false}
  U1:
    type: 74AHCT125
    pins: [3, 2, 7, 14]
    pinlabels: [1Y, 1A, GND, VCC]
    show_pincount: false
    notes: "Tie pins 1, 4, 5, 9,\n10, 12 and 13 to GND"
  R1: &part {type: 330 Ω, pincount: 2, show_pincount: false}
  R2: {<<: *part, type: 10 kΩ}
  C2: {<<: *part, type: 100 nF}
  CUBE: {type: First panel, pins: [DIN], show_pincount: false}

cables:
  SIGNAL: &wire {colors: [GN, BK], show_name: false, show_wirecount: false, show_wirenumbers: false}
  POWER: {<<: *wire, gauge: 20 AWG, colors: [BK, RD]}
  DATA: {<<: *wire, colors: [GN]}

connections:
  - [PI: [19, 39], SIGNAL: [1, 2], U1: [2, 7]]
  - [RAILS: [GND, 5V], POWER: [1, 2], U1: [7, 14]]
  - [U1: 3, "--", R1: 1]
  - [R1: 2, DATA: 1, CUBE: DIN]
  - [U1: [2, 7], ["--", "--"], R2: [1, 2]]
  - [U1: [7, 14], ["--", "--"], C2: [1, 2]]
