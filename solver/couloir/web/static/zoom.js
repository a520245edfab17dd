// Enlarging the board. A zoom of 1 fits the pages to the sheet; board.css works out the size from there.

import { byId, setup } from "./dom.js";
import { cellElement } from "./sight.js";
import { look, onChange, store } from "./store.js";

const STEP = 1.5;
const LARGEST_SCALE = 1.2; // pixels to a unit of the picture, in which a cell is 100 wide
const WHEEL_PIXELS = 200; // for one step

const board = byId("board");
const percent = new Intl.NumberFormat(setup.language, { style: "percent" });

const zoom = () => store.view.zoom || 1;

/** Enough for large cells, however many of them a page has. */
function mostZoom() {
  const svg = board.firstChild;
  const fitted = svg.getBoundingClientRect().width / zoom() / svg.viewBox.baseVal.width;
  return Math.max(STEP, LARGEST_SCALE / fitted);
}

/** What is at `point`, in the window, stays there. */
export function zoomBy(steps, point = focalPoint()) {
  if (!board.firstChild) return;
  const before = board.firstChild.getBoundingClientRect();
  const wanted = Math.min(zoom() * STEP ** steps, mostZoom());
  look({ zoom: wanted < 1.01 ? 1 : wanted });
  const after = board.firstChild.getBoundingClientRect();
  const drift = (axis, side) => after[axis] + ((point[axis] - before[axis]) * after[side]) / before[side] - point[axis];
  board.scrollBy(drift("x", "width"), drift("y", "height"));
}

/** The cursor if it can be seen, or else the middle of the board. */
function focalPoint() {
  const middle = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  const frame = board.getBoundingClientRect();
  const { x, y } = middle(cellElement(store.view.cursor)?.getBoundingClientRect() ?? frame);
  return x > frame.left && x < frame.right && y > frame.top && y < frame.bottom ? { x, y } : middle(frame);
}

/** After a change of the zoom or of the picture. */
function fitZoom() {
  const box = board.firstChild?.viewBox.baseVal;
  if (box) board.style.setProperty("--shape", box.width / box.height);
  board.style.setProperty("--zoom", zoom());
  board.classList.toggle("zoomed", zoom() > 1);
  byId("zoom-fit").textContent = percent.format(zoom());
  byId("zoom-out").disabled = zoom() === 1;
}

onChange(fitZoom);

byId("zoom-in").onclick = () => zoomBy(1);
byId("zoom-out").onclick = () => zoomBy(-1);
byId("zoom-fit").onclick = () => look({ zoom: 1 });

// A pinch on a touchpad comes as Ctrl and the wheel.
board.addEventListener(
  "wheel",
  (event) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    zoomBy(-event.deltaY / WHEEL_PIXELS, { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);
