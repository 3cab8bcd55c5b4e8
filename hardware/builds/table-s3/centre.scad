// Made by `make hardware`, which has checked that the parts fit.
part = "picture"; // [picture, shell, base]
inside_height = 32;
outside = [196, 114];
wall = 2;
top = 1.6;
base = 2;
clearance = 0.4;
rib = 1.2;
post = 7;
posts = [
  [4.5, 4.5],
  [4.5, 109.5],
  [191.5, 4.5],
  [191.5, 109.5],
];
holes = [
  ["square", 56, 58, 57, 29.5],
  ["round", 37, 25.25, 12.3, 12.3],
  ["round", 56, 25.25, 12.3, 12.3],
  ["round", 75, 25.25, 12.3, 12.3],
  ["round", 56, 97, 2.5, 2.5],
];
outlines = [
  ["square", 150, 56, 63, 88],
  ["round", 150, 56, 25, 25],
];
dots = [
];
labels = [
  ["1", 106, 7, 6, "center"],
  ["2", 7, 24, 6, "center"],
  ["3", 28, 107, 6, "center"],
  ["4", 150, 107, 6, "center"],
  ["5", 189, 56, 6, "center"],
];
bodies = [
  ["main board", 56, 75.4, 4, [90, 70, 18], "standing"],
  ["screen", 56, 58, 23, [72, 43.5, 9], "framed"],
  ["left menu button", 37, 25.25, 13, [18, 18, 19], "loose"],
  ["middle menu button", 56, 25.25, 13, [18, 18, 19], "loose"],
  ["right menu button", 75, 25.25, 13, [18, 18, 19], "loose"],
  ["piezo", 56, 97, 23, [12, 12, 9], "framed"],
  ["reader", 150, 66, 23, [40, 60, 9], "framed"],
  ["DC jack", 114, 102.5, 10, [12, 19, 12], "loose"],
];
openings = [
  ["back", ["square", 56, 19.5, 14, 10]],
  ["back", ["round", 114, 16, 8.2, 8.2]],
  ["front", ["square", 106, 0, 17, 2.8]],
  ["left", ["square", 24, 0, 17, 2.8]],
  ["back", ["square", 28, 0, 17, 2.8]],
  ["back", ["square", 150, 0, 17, 2.8]],
  ["right", ["square", 56, 0, 17, 2.8]],
];
include <../../enclosure.scad>
