// Made by `make hardware`, which has checked that the parts fit.
part = "picture"; // [picture, shell, base]
inside_height = 20;
outside = [140, 104];
wall = 2;
top = 1.6;
base = 2;
clearance = 0.4;
rib = 1.2;
post = 7;
posts = [
  [4.5, 4.5],
  [4.5, 99.5],
  [135.5, 4.5],
  [135.5, 99.5],
];
holes = [
  ["square", 82, 85.33, 5.8, 5.8],
  ["square", 82, 68.67, 5.8, 5.8],
  ["square", 82, 52, 5.8, 5.8],
  ["square", 82, 35.33, 5.8, 5.8],
  ["square", 82, 18.67, 5.8, 5.8],
  ["round", 124, 21, 12.3, 12.3],
];
outlines = [
  ["square", 40, 52, 63, 88],
  ["round", 40, 52, 25, 25],
  ["square", 91, 85.33, 6, 9.6],
  ["square", 91, 68.67, 6, 9.6],
  ["square", 91, 52, 6, 9.6],
];
dots = [
  ["round", 91, 87.73, 2.2, 2.2],
  ["round", 91, 68.67, 2.2, 2.2],
  ["round", 91, 49.6, 2.2, 2.2],
];
labels = [
  ["highest", 95.5, 85.33, 4.2, "left"],
  ["only", 95.5, 68.67, 4.2, "left"],
  ["lowest", 95.5, 52, 4.2, "left"],
  ["used", 95.5, 35.33, 4.2, "left"],
  ["turn", 95.5, 18.67, 4.2, "left"],
  ["2", 124, 44, 14, "center"],
];
bodies = [
  ["reader", 40, 62, 11, [40, 60, 9], "framed"],
  ["seat 2 LEDs", 82, 52, 17, [10, 91.33, 3], "framed"],
  ["seat 2 button", 124, 21, 1, [18, 18, 19], "loose"],
];
openings = [
  ["back", ["square", 70, 0, 17, 2.8]],
];
include <../../enclosure.scad>
