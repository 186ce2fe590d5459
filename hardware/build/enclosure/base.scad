// The base carries the cube and the front button. Its floor carries the electronics.
// x runs to the player's right, y away from the player, and the cube's centre is above the origin.

front_button_at = [0, -cube_half - 26];
front_plate_at = front_button_at - [0, 28];
base_front = front_plate_at.y - 14;
base_back = cube_half + 28;
base_size = [150, base_back - base_front];
base_middle = [0, (base_front + base_back) / 2];
base_height = 50;
buzzer_at = [46, front_button_at.y];

// The Pi's header is toward the player and its card to the right. This is its centre.
pi_at = [20, base_front + 118];
pi_card_end = pi_at.x + pi_board.x / 2;
perfboard_at = [-44, base_front + 52];
splices_at = [45, base_front + 52];
standoff = 5;
// The first two face the network socket of one Pi or another.
cable_exits = [for (y = [-18, 18, 36, 52]) pi_at.y + y];
tower_screws = [for (x = [-22, 22], z = [14, 36]) [x, z]];
label_size = [120, 38];

module outline(size) rounded(size, 10);
module base_outline() translate(base_middle) outline(base_size);
module floor_screws() translate(base_middle) corners(base_size - [14, 14]) children();

// Through the base's back wall and the tower's front wall.
module tower_joint(bore) translate([0, base_back, 0]) rotate([90, 0, 0]) layer(-10, wall + 1) {
    for (screw = tower_screws) translate(screw) hole(bore);
    translate([0, 25]) circle(d = 24, $fn = 4);
}

module upright_base() difference() {
    union() {
        layer(floor_thickness, base_height - deck) {
            difference() { base_outline(); offset(delta = -wall) base_outline(); }
            floor_screws() hole(11);
        }
        layer(base_height - deck, base_height) difference() {
            base_outline();
            hole(cube_cable_hole);
            corners(cube_screws) hole(m3_clear);
            translate(front_button_at) hole(button_hole);
            translate(buzzer_at) { hole(2.5); for (a = [0:60:300]) rotate(a) translate([3.8, 0]) hole(2); }
        }
        layer(base_height - deck - 6, base_height - deck) translate(buzzer_at)
            post(buzzer_size[0] + 4, buzzer_size[0] + fit);
    }
    // As one cut, which exports sooner than four.
    union() {
        layer(0, floor_thickness + 12) floor_screws() hole(m3_pilot);
        // Vents, high in both side walls.
        layer(22, 42) for (y = [-42:10:48]) translate([0, y]) square([base_size.x + 2, 3], center = true);
        layer(0, floor_thickness + cable_size + 1) for (y = cable_exits)
            translate([-base_size.x / 2, y]) square([2 * wall + 2, cable_size + 1], center = true);
        tower_joint(m3_clear);
    }
}

// Printed on its deck.
module base() multmatrix(flip * lift(-base_height)) upright_base();

module tie_slots(apart) for (side = [-1, 1]) translate([0, side * apart / 2]) square([5, 2.2], center = true);

module pi_posts() for (x = [0, pi_holes.x], y = [0, pi_zero_holes.y, pi_holes.y])
    translate([pi_card_end - pi_hole_inset - x, pi_at.y - pi_board.y / 2 + pi_hole_inset + y])
        // A full-size Pi has parts underneath, so it gets no posts where a Zero needs them.
        if (y == 0 || (y == pi_zero_holes.y) == (pi == "zero")) children();

module base_floor() {
    layer(0, floor_thickness) difference() {
        base_outline();
        floor_screws() hole(m3_clear);
        for (x = [-14:7:28]) translate(pi_at + [x, 0]) square([3, 36], center = true);
        for (y = cable_exits) translate([-base_size.x / 2 + 12, y]) tie_slots(cable_size);
        for (y = [-22, 0, 22]) translate(splices_at + [0, y]) rotate(90) tie_slots(28);
    }
    layer(floor_thickness, floor_thickness + standoff) {
        pi_posts() post(5.5, m2_pilot);
        translate(perfboard_at) corners(perfboard_holes) post(5, m2_pilot);
    }
}

// Change filament at plate_thickness for letters in a second colour.
plate_thickness = 1.2;
module plate_letters(word) layer(plate_thickness, plate_thickness + 0.8)
    text(word, size = 10, font = font, halign = "center", valign = "center", $fn = 12);

module name_plate(word) {
    layer(0, plate_thickness) rounded([62, 17], 5);
    plate_letters(word);
}
