// The mouse, a pen or a finger on the board. The picture is replaced during a drag, so the board keeps the pointer.

import { byId } from "./dom.js";
import { pickTileOf } from "./palette.js";
import { walk } from "./play.js";
import { look, pageOf, shownPages, store } from "./store.js";
import { beginOn, closeRectangle, continueOn, drawsRectangles } from "./tools.js";

const board = byId("board");
const SAMPLE_PIXELS = 8;

let drag = null; // { cell, x, y }

const cellAt = (x, y) => document.elementFromPoint(x, y)?.closest("#board [data-cell]")?.dataset.cell;
const drags = () => store.view.mode === "edit" && !["inspect", "require"].includes(store.view.tool);

board.addEventListener("pointerdown", (event) => {
  const { clientX: x, clientY: y } = event;
  const cell = cellAt(x, y);
  if (!cell || event.button !== 0 || !event.isPrimary) return;
  board.setPointerCapture(event.pointerId);
  if (event.altKey && store.view.mode === "edit") return pickTileOf(cell);
  drag = { cell, x, y };
  if (drags()) beginOn(cell);
});

board.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
  if (!drag || !drags()) return;
  // A quick hand passes over cells between two events.
  const samples = Math.ceil(Math.hypot(x - drag.x, y - drag.y) / SAMPLE_PIXELS);
  for (let index = 1; index <= samples; index++) {
    const cell = cellAt(drag.x + ((x - drag.x) * index) / samples, drag.y + ((y - drag.y) * index) / samples);
    if (cell && cell !== drag.cell) continueOn((drag.cell = cell));
  }
  Object.assign(drag, { x, y });
});

// A tap acts when the finger lifts, so that scrolling the page over the board does nothing.
board.addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
  if (!drag) return;
  const { cell } = drag;
  drag = null;
  if (store.view.mode === "play") return cellAt(x, y) === cell && walk({ to: cell });
  if (!drags()) beginOn(cell);
  else if (drawsRectangles() && store.view.corner) closeRectangle(cell);
  if (store.view.tool !== "paint" && !shownPages().includes(pageOf(cell))) look({ page: pageOf(cell) });
});

board.addEventListener("pointercancel", () => (drag = null));
