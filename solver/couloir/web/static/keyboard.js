// The keys. Those that move work on the board, and wherever no control has a use for them.

import { copy, cut } from "./clipboard.js";
import { showsDifficulty } from "./difficulty.js";
import { byId } from "./dom.js";
import { save } from "./files.js";
import { previewing } from "./findings.js";
import { heldByPreview } from "./marking.js";
import { searchFor } from "./palette.js";
import { closeRectangle, drawsRectangles, openRectangle } from "./rectangles.js";
import { pickUp, selectShownPages, selectedArea, stretchSelection } from "./selection.js";
import { edit } from "./server.js";
import { keepInSight } from "./sight.js";
import { AT_REST, addressAt, currentPage, look, pageOf, placeOf, shownPages, store } from "./store.js";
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
  const action = command
    ? shortcut(event, event.target === typedIn) || (!typing && onSelection(event))
    : !typing && !event.altKey && plain(event);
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

/** Text that is selected on the page is the browser's to copy. Ctrl+V comes as an event of its own. */
function onSelection({ key, shiftKey }) {
  if (shiftKey) return null;
  if (key.toLowerCase() === "a") return selectShownPages;
  const hasCells = (selectedArea() || cursorShown()) && getSelection().isCollapsed;
  return hasCells && { c: copy, x: cut }[key.toLowerCase()];
}

function plain(event) {
  const { key, target } = event;
  if (key === "PageUp" || key === "PageDown") return () => turn(key === "PageUp" ? -1 : 1);
  const onBoard = target === byId("board") || target === document.body;
  return authorKey(event, onBoard);
}

function authorKey({ key, shiftKey }, onBoard) {
  const { tool, cursor, carried } = store.view;
  if (key === "Escape") return escape;
  if (key in ARROWS) return () => moveCursor(...ARROWS[key], shiftKey);
  if (key === "/") return () => searchFor("");
  if (key in ZOOMS) return () => zoomBy(ZOOMS[key]);
  if (!onBoard) return null;
  if (key.length === 1 && key !== " ") return () => searchFor(key);
  const erasing = key === "Delete" || key === "Backspace";
  if (erasing && tool === "route") return () => heldByPreview() || edit("cut-route");
  if (erasing && selectedArea()) return () => erase(cursor);
  if (!cursorShown()) return null;
  if (key === "Enter" && selectedArea() && !carried) return () => pickUp(cursor);
  if (key === "Enter" || key === " ") return () => beginOn(cursor);
  return erasing && (() => erase(cursor));
}

/** One thing at a time is put away, and the tool last. */
function escape() {
  const { finding, corner, carried, filling } = store.view;
  if (finding || corner || carried || filling) look({ ...AT_REST, finding: null });
  else if (selectedArea() || showsDifficulty()) look({ selection: null, hardStep: null });
  else choose("inspect");
}

const cursorShown = () => placeOf(store.view.cursor) && shownPages().includes(pageOf(store.view.cursor));

function moveCursor(across, down, dragging) {
  byId("board").focus({ preventScroll: true });
  const { tool, cursor, carried } = store.view;
  const from = cursorShown() && placeOf(cursor);
  const cell = from ? addressAt(from.x + across, from.y + down) : `${shownPages()[0]}:A1`;
  if (!cell) return;
  if (tool === "select" || (tool === "inspect" && dragging && !previewing())) {
    if (!carried) dragging ? stretchSelection(cell) : beginOn(cell);
  } else if (from && dragging && !marksOneCell()) {
    if (!stroking) (drawsRectangles() ? openRectangle : beginOn)(cursor);
    stroking = true;
    continueOn(cell);
  }
  putCursorOn(cell);
}

function putCursorOn(cell) {
  look({ cursor: cell, page: shownPages().includes(pageOf(cell)) ? currentPage() : pageOf(cell) });
  keepInSight(cell);
}
