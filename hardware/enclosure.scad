// A shell that prints face down without supports, and a base that screws on from below.
// Open a file under builds/, which sets the sizes and lists and includes this one.
//   shape: [form, x, y, width, length]     label:   [text, x, y, size, align]
//   body:  [name, x, y, z, size, mount]    opening: [wall, shape]

$fn = 24;
engraving = 0.4;
line = 0.8;
corner = 4;
rib_height = 6;
screw = 3;
nudge = 0.01;

assert(top - engraving >= 0.8, "The top is too thin under its lettering.");
assert(top <= 3, "A thicker top takes too much of the reader's range.");
assert(post >= 2 * screw, "The posts would split.");

module shape(s) translate([s[1], s[2]])
  if (s[0] == "round") circle(d = s[3]); else square([s[3], s[4]], center = true);

module footprint() offset(corner) offset(-corner) square(outside);

module plan(body) translate([body[1], body[2]]) square([body[4].x, body[4].y], center = true);

module frame(body) difference() {
  offset(delta = clearance + rib) plan(body);
  offset(delta = clearance) plan(body);
}

module corners(body, side) for (x = [-1, 1], y = [-1, 1])
  translate([body[1] + x * body[4].x / 2, body[2] + y * body[4].y / 2])
    square(2 * side, center = true);

module markings() {
  for (s = outlines) difference() { shape(s); offset(-line) shape(s); }
  for (s = dots) shape(s);
  for (l = labels) translate([l[1], l[2] - l[3] / 2])
    text(l[0], size = l[3], halign = l[4], font = "Liberation Sans:style=Bold", $fn = 8);
}

module through_wall(opening) {
  side = opening[0];
  if (side == "front" || side == "back")
    translate([0, side == "back" ? outside.y - wall / 2 : wall / 2, 0]) rotate([90, 0, 0])
      linear_extrude(wall + 2 * nudge, center = true) shape(opening[1]);
  else
    translate([side == "right" ? outside.x - wall / 2 : wall / 2, 0, 0]) rotate([90, 0, 90])
      linear_extrude(wall + 2 * nudge, center = true) shape(opening[1]);
}

module shell() {
  difference() {
    linear_extrude(inside_height + nudge, convexity = 6) difference() {
      footprint();
      difference() {
        offset(-wall) footprint();
        for (p = posts) translate(p) circle(d = post);
      }
      for (p = posts) translate(p) circle(d = screw - 0.5);
    }
    for (opening = openings) through_wall(opening);
  }
  translate([0, 0, inside_height]) difference() {
    linear_extrude(top, convexity = 10) difference() { footprint(); for (s = holes) shape(s); }
    translate([0, 0, top - engraving]) linear_extrude(top, convexity = 20) markings();
  }
  // Ribs at the corners only, so that wires can leave by any side.
  for (body = bodies) if (body[5] == "framed") let (deep = min(body[4].z, rib_height))
    translate([0, 0, inside_height - deep]) linear_extrude(deep + nudge, convexity = 6)
      intersection() { frame(body); corners(body, min(body[4].x, body[4].y) / 6); }
}

module base_plate() {
  translate([0, 0, -base]) difference() {
    linear_extrude(base) footprint();
    for (p = posts) translate([p.x, p.y, -nudge])
      cylinder(d1 = 2 * screw, d2 = screw + 0.2, h = base + 2 * nudge);
  }
  for (body = bodies) if (body[5] == "standing") translate([0, 0, -nudge]) {
    linear_extrude(body[3], convexity = 4) intersection() {
      offset(delta = clearance + rib / 2) plan(body);
      corners(body, 4);
    }
    linear_extrude(body[3] + 2, convexity = 4) intersection() {
      offset(-0.1) frame(body);
      corners(body, 5);
    }
  }
}

module stand_ins(standing) for (body = bodies) if ((body[5] == "standing") == standing)
  color(body[0] == "reader" ? "royalblue" : standing ? "seagreen" : "darkorange")
    translate([0, 0, body[3] - nudge]) linear_extrude(body[4].z - nudge) plan(body);

module face_down() translate([outside.x, 0, inside_height + top]) rotate([0, 180, 0]) children();

// Closed; the shell from below with the space that its parts take; and the base.
module picture() {
  step = outside.x + 15;
  color("gainsboro") { shell(); base_plate(); }
  color("black") translate([0, 0, inside_height + top - engraving]) linear_extrude(engraving)
    markings();
  color("dimgray") translate([0, 0, inside_height - nudge]) linear_extrude(0.1)
    for (s = holes) shape(s);
  translate([step, 0, 0]) face_down() { color("gainsboro") shell(); stand_ins(false); }
  translate([2 * step, 0, 0]) { color("gainsboro") base_plate(); stand_ins(true); }
}

if (part == "shell") face_down() shell();
else if (part == "base") translate([0, 0, base]) base_plate();
else picture();
