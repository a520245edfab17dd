// The handles by which the corners of a grid are dragged, or moved with the arrow keys.
//
// The server fits the grid to the printed lines after each move. The handles stay where the user put them, so that a
// poor fit, made while some corners were still wrong, never moves the ones that are right.

import { t } from "./dom.js";
import { change } from "./import-server.js";
import { cornersOf, polygon, shape } from "./scan-view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 3; // of the screen, for one press
const KEY_REST_MILLISECONDS = 600;

let outlines = []; // { scan, grid, corners, drawing, asked }: the first two are keys, and the last counts fits under way
let dragged = null; // { outline, index, moved }
let keyTimer;

export function handles(scan) {
  outlines = outlines.filter((each) => each.scan === scan.key);
  return scan.grids.flatMap((grid, number) => {
    let outline = outlines.find((each) => each.grid === grid.key) ?? successor(scan, grid);
    if (!outline) outlines.push((outline = { scan: scan.key, grid: grid.key, corners: cornersOf(grid.nodes) }));
    const parts = outline.corners.map((_corner, index) => handle(outline, index, `corner ${number} ${index}`));
    outline.drawing = shape("g", { class: "handles" }, polygon([], "outline"), parts);
    draw(outline);
    return grid.page ? [outline.drawing] : [];
  });
}

/** A grid that is fitted anew gets another key, and takes over the outline that asked for it. */
function successor(scan, grid) {
  const outline = outlines.find((each) => each.asked && !scan.grids.some(({ key }) => key === each.grid));
  return outline && Object.assign(outline, { grid: grid.key });
}

/** A line of no length with round ends is a dot whose size on the screen is the same at any scale. */
function handle(outline, index, name) {
  const onpointerdown = (event) => (event.preventDefault(), (dragged = { outline, index }));
  const onkeydown = (event) => event.key in ARROWS && (event.preventDefault(), nudge(outline, index, event));
  const words = { role: "button", tabindex: 0, "aria-label": t("corner", { number: index + 1 }), "data-name": name };
  const dots = ["reach", "dot"].map((look) => shape("path", { d: "M0 0h.01", class: look }));
  return shape("g", { class: "handle", onpointerdown, onkeydown, ...words }, dots);
}

function draw({ drawing, corners }) {
  const [line, ...dots] = drawing.children;
  line.setAttribute("points", corners.join(" "));
  for (const [index, dot] of dots.entries()) dot.setAttribute("transform", `translate(${corners[index]})`);
}

const toScreen = ({ drawing }) => DOMMatrix.fromMatrix(drawing.getScreenCTM());

/** To a place on the screen, but no further than the edge of the picture. */
function moveCorner(outline, index, { x, y }) {
  const point = toScreen(outline).inverse().transformPoint({ x, y });
  const { width, height } = outline.drawing.parentNode.querySelector("image").getBBox();
  outline.corners[index] = [Math.min(Math.max(point.x, 0), width), Math.min(Math.max(point.y, 0), height)];
  draw(outline);
}

function nudge(outline, index, { key, shiftKey }) {
  const [x, y] = outline.corners[index];
  const place = toScreen(outline).transformPoint({ x, y });
  const [across, down] = ARROWS[key].map((step) => step * KEY_PIXELS * (shiftKey ? 5 : 1));
  moveCorner(outline, index, { x: place.x + across, y: place.y + down });
  clearTimeout(keyTimer);
  keyTimer = setTimeout(() => fit(outline), KEY_REST_MILLISECONDS);
}

async function fit(outline) {
  outline.asked = (outline.asked ?? 0) + 1;
  await change("place", () => ({ scan: outline.scan, grid: outline.grid, corners: whole(outline.corners) }));
  outline.asked--;
}

const whole = (corners) => corners.flat().map(Math.round);

/** It lies beside a grid that is there, as on a spread, or else in the middle. */
export function addGrid({ key, pixels: [width, height], grids }) {
  const isTaken = (side) => grids.some(({ nodes }) => nodes[0].at(-1)[0] + nodes[0][0][0] > width === side);
  const [from, to] = grids.length ? (isTaken(true) ? [0.08, 0.45] : [0.55, 0.92]) : [0.15, 0.85];
  const corners = [
    [from, 0.2],
    [to, 0.2],
    [to, 0.8],
    [from, 0.8],
  ];
  change("place", { scan: key, corners: whole(corners.map(([x, y]) => [x * width, y * height])) });
}

// The picture may be drawn anew during a drag, so it is the window that follows the pointer.
addEventListener("pointermove", (event) => {
  if (!dragged) return;
  dragged.moved = true;
  moveCorner(dragged.outline, dragged.index, event);
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    if (dragged?.moved) fit(dragged.outline);
    dragged = null;
  });
}
