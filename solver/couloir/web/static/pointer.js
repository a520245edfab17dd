// The mouse, a pen or a finger on the board. The picture is replaced during a drag, so the board keeps the pointer.

import { byId } from "./dom.js";
import { pickTileOf } from "./palette.js";
import { closeRectangle, drawsRectangles, openRectangle } from "./rectangles.js";
import { dragFrom, putDown, selectedArea, stretchSelection } from "./selection.js";
import { keepInSight } from "./sight.js";
import { AT_REST, look, pageOf, shownPages, store } from "./store.js";
import { beginOn, continueOn, marksOneCell } from "./tools.js";

const board = byId("board");
const SAMPLE_PIXELS = 8;

let drag = null; // { cell, x, y, begun, lifted }

const cellAt = (x, y) => document.elementFromPoint(x, y)?.closest("#board [data-cell]")?.dataset.cell;
const drags = () => store.view.tool !== "inspect" && !marksOneCell();
const selects = () => store.view.tool === "select";

// With some of the page's text selected, the browser would take a drag for its own.
board.addEventListener("dragstart", (event) => event.preventDefault());

// A mouse paints as it is pressed. All else waits for a move to another cell or for the release: only then is it
// known whether a rectangle is picked or dragged, and whether a finger is alone or the first of two that scroll.
board.addEventListener("pointerdown", (event) => {
  const { clientX: x, clientY: y } = event;
  if (!event.isPrimary) return abandon();
  const cell = cellAt(x, y);
  if (!cell || event.button !== 0) return;
  board.setPointerCapture(event.pointerId);
  getSelection().removeAllRanges(); // so that Ctrl+C is about the cells
  if (event.altKey) return pickTileOf(cell);
  if (event.shiftKey && selectedArea() && !store.view.carried) return stretchSelection(cell);
  drag = { cell, x, y, begun: false };
  if (drags() && !drawsRectangles() && !selects() && event.pointerType !== "touch") begin();
});

function begin() {
  drag.begun = true;
  if (selects()) drag.lifted = dragFrom(drag.cell);
  else (drawsRectangles() ? openRectangle : beginOn)(drag.cell);
}

function goOn(cell) {
  if (drag.lifted) look({ cursor: cell });
  else (selects() ? stretchSelection : continueOn)(cell);
}

board.addEventListener("pointermove", ({ clientX: x, clientY: y, pointerType }) => {
  if (!drag && (store.view.corner || store.view.carried) && pointerType !== "touch") return stretchTo(cellAt(x, y));
  if (!drag || !drags()) return;
  // A quick hand passes over cells between two events.
  const samples = Math.ceil(Math.hypot(x - drag.x, y - drag.y) / SAMPLE_PIXELS);
  for (let index = 1; index <= samples; index++) {
    const cell = cellAt(drag.x + ((x - drag.x) * index) / samples, drag.y + ((y - drag.y) * index) / samples);
    if (!cell || cell === drag.cell) continue;
    if (!drag.begun) begin();
    goOn((drag.cell = cell));
  }
  Object.assign(drag, { x, y });
});

/** Between its two clicks, a rectangle follows the mouse. So do cells that are being carried. */
const stretchTo = (cell) => cell && cell !== store.view.cursor && look({ cursor: cell });

board.addEventListener("pointerup", () => {
  if (!drag) return;
  const { cell, begun } = drag;
  drag = null;
  if (!begun) beginOn(cell);
  else if (drawsRectangles()) closeRectangle(cell);
  else if (store.view.carried) putDown(cell);
  const turns = store.view.tool !== "paint" && !(selects() && begun);
  if (turns && !shownPages().includes(pageOf(cell))) look({ page: pageOf(cell) });
  if (store.view.tool === "inspect") keepInSight(cell);
});

board.addEventListener("pointercancel", abandon);

function abandon() {
  if (drag?.begun) look(AT_REST);
  drag = null;
}
