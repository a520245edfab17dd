// The keys. Those that move work on the board, and wherever no control has a use for them.

import { byId } from "./dom.js";
import { save } from "./files.js";
import { searchFor } from "./palette.js";
import { stepBack, walk } from "./play.js";
import { edit } from "./server.js";
import { addressAt, currentPage, look, pageOf, placeOf, shownPages, store } from "./store.js";
import { turn } from "./strip.js";
import { beginOn, choose, continueOn, drawsRectangles } from "./tools.js";

const ARROWS = {
  ArrowLeft: [-1, 0, "left"],
  ArrowRight: [1, 0, "right"],
  ArrowUp: [0, -1, "up"],
  ArrowDown: [0, 1, "down"],
};

let stroking = false;

document.addEventListener("keydown", (event) => {
  if (!store.vocabulary || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const typing = event.target.matches("input:not([type=checkbox]), select");
  const command = (event.ctrlKey || event.metaKey) && !event.altKey;
  const action = command ? shortcut(event, typing) : !typing && !event.altKey && plain(event);
  if (!action) return;
  event.preventDefault();
  action();
});

document.addEventListener("keyup", ({ key }) => key === "Shift" && (stroking = false));

function shortcut({ key, shiftKey, target }, typing) {
  const letter = key.toLowerCase();
  if (store.view.mode === "play") return letter === "z" && !typing && stepBack;
  if (letter === "s") return () => (typing && target.blur(), save());
  if (typing) return null;
  if (letter === "y" || (letter === "z" && shiftKey)) return () => edit("redo");
  return letter === "z" && (() => edit("undo"));
}

function plain(event) {
  const { key, target } = event;
  if (key === "PageUp" || key === "PageDown") return () => turn(key === "PageUp" ? -1 : 1);
  const onBoard = target === byId("board") || target === document.body;
  return (store.view.mode === "play" ? readerKey : authorKey)(event, onBoard);
}

function readerKey({ key, shiftKey }, onBoard) {
  if (key in ARROWS) return () => walk({ toward: () => heading(ARROWS[key][2], shiftKey) });
  if (key === "Backspace") return stepBack;
  const leap = store.game?.leaps?.[0];
  return onBoard && key === "Enter" && leap && (() => walk({ to: leap.cell }));
}

/** On hexagons, up and down keep to the column, which zigzags; Shift takes the other diagonal. */
function heading(direction, other) {
  if (!other || !store.vocabulary.hexagonal || direction === "left" || direction === "right") return direction;
  return `${direction}-${placeOf(store.game.walk.at(-1)).y % 2 ? "right" : "left"}`;
}

function authorKey({ key, shiftKey }, onBoard) {
  const { tool, finding, corner, cursor } = store.view;
  if (key === "Escape") return () => (finding || corner ? look({ finding: null, corner: null }) : choose("inspect"));
  if (key in ARROWS) return () => moveCursor(...ARROWS[key].slice(0, 2), shiftKey);
  if (key === "/") return () => searchFor("");
  if (!onBoard) return null;
  if (key.length === 1 && key !== " ") return () => searchFor(key);
  if (key === "Backspace" && tool === "route") return () => edit("cut-route");
  if (!cursorShown()) return null;
  if (key === "Enter" || key === " ") return () => beginOn(cursor);
  if (key === "Delete" || key === "Backspace")
    return () => edit("paint", { cells: [cursor], tile: store.vocabulary.eraser });
  return null;
}

const cursorShown = () => placeOf(store.view.cursor) && shownPages().includes(pageOf(store.view.cursor));

function moveCursor(across, down, dragging) {
  byId("board").focus({ preventScroll: true });
  if (!cursorShown()) return look({ cursor: `${shownPages()[0]}:A1` });
  const { x, y } = placeOf(store.view.cursor);
  const cell = addressAt(x + across, y + down);
  if (!cell) return;
  if (dragging && !drawsRectangles() && store.view.tool !== "require") {
    if (!stroking) beginOn(store.view.cursor);
    stroking = true;
    continueOn(cell);
  }
  look({ cursor: cell, page: shownPages().includes(pageOf(cell)) ? currentPage() : pageOf(cell) });
}
