// The keys. Those that move work on the board, and wherever no control has a use for them.

import { byId } from "./dom.js";
import { save } from "./files.js";
import { heldByPreview } from "./marking.js";
import { searchFor } from "./palette.js";
import { closeRectangle, drawsRectangles, openRectangle } from "./rectangles.js";
import { edit } from "./server.js";
import { keepInSight } from "./sight.js";
import { addressAt, currentPage, look, pageOf, placeOf, shownPages, store } from "./store.js";
import { turn } from "./strip.js";
import { beginOn, choose, continueOn, erase, marksOneCell } from "./tools.js";
import { zoomBy } from "./zoom.js";

const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const ZOOMS = { "+": 1, "=": 1, "-": -1 };

let stroking = false;
let typedIn = null; // the field whose text has changed since it was last entered: Ctrl+Z is its own

document.addEventListener("input", ({ target, inputType }) => (typedIn = inputType && target.value ? target : null));
for (const type of ["change", "focusout"]) document.addEventListener(type, () => (typedIn = null));

document.addEventListener("keydown", (event) => {
  if (!store.vocabulary || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox]), select, textarea");
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  const action = command ? shortcut(event, event.target === typedIn) : !typing && !event.altKey && plain(event);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("keyup", ({ key }) => {
  if (key !== "Shift") return;
  if (stroking && drawsRectangles()) closeRectangle(store.view.cursor);
  stroking = false;
});

function shortcut({ key, shiftKey, target }, typing) {
  const letter = key.toLowerCase();
  if (letter === "s") return () => (target.matches("input, textarea") && target.blur(), save());
  if (typing) return null;
  if (letter === "y" || (letter === "z" && shiftKey)) return () => edit("redo");
  return letter === "z" && (() => edit("undo"));
}

function plain(event) {
  const { key, target } = event;
  if (key === "PageUp" || key === "PageDown") return () => turn(key === "PageUp" ? -1 : 1);
  const onBoard = target === byId("board") || target === document.body;
  return authorKey(event, onBoard);
}

function authorKey({ key, shiftKey }, onBoard) {
  const { tool, finding, corner, cursor } = store.view;
  if (key === "Escape") return () => (finding || corner ? look({ finding: null, corner: null }) : choose("inspect"));
  if (key in ARROWS) return () => moveCursor(...ARROWS[key], shiftKey);
  if (key === "/") return () => searchFor("");
  if (key in ZOOMS) return () => zoomBy(ZOOMS[key]);
  if (!onBoard) return null;
  if (key.length === 1 && key !== " ") return () => searchFor(key);
  const erasing = key === "Delete" || key === "Backspace";
  if (erasing && tool === "route") return () => heldByPreview() || edit("cut-route");
  if (!cursorShown()) return null;
  if (key === "Enter" || key === " ") return () => beginOn(cursor);
  return erasing && (() => erase(cursor));
}

const cursorShown = () => placeOf(store.view.cursor) && shownPages().includes(pageOf(store.view.cursor));

function moveCursor(across, down, dragging) {
  byId("board").focus({ preventScroll: true });
  if (!cursorShown()) return putCursorOn(`${shownPages()[0]}:A1`);
  const { x, y } = placeOf(store.view.cursor);
  const cell = addressAt(x + across, y + down);
  if (!cell) return;
  if (dragging && !marksOneCell()) {
    if (!stroking) (drawsRectangles() ? openRectangle : beginOn)(store.view.cursor);
    stroking = true;
    continueOn(cell);
  }
  putCursorOn(cell);
}

function putCursorOn(cell) {
  look({ cursor: cell, page: shownPages().includes(pageOf(cell)) ? currentPage() : pageOf(cell) });
  keepInSight(cell);
}
