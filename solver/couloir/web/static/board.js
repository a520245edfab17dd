// The picture of the pages, which the server draws, and the cursor over it.

import { byId, complain, picture, speak } from "./dom.js";
import { latest } from "./server.js";
import { cellElement, followCell } from "./sight.js";
import { addressAt, chosenFinding, currentPage, onChange, onePage, placeOf, store } from "./store.js";
import { litCells } from "./why.js";
import { fitZoom } from "./zoom.js";

const board = byId("board");
const POINT_MILLISECONDS = 2500;

let spoken = "";
let pointedOut = [];
let pointTimer;
let drawnTiles = {};

export const tileAt = (address) => drawnTiles[address];

/** Frame these cells for a moment. */
export function pointOut(cells) {
  pointedOut = cells;
  clearTimeout(pointTimer);
  if (cells.length) pointTimer = setTimeout(() => pointOut([]), POINT_MILLISECONDS);
  showCursor();
}

const draw = latest(
  "picture",
  ({ svg, statuses, analysis, tiles, version, page, previewed }) => {
    store.drawn = { version, page, previewed };
    drawnTiles = tiles;
    board.replaceChildren(picture(svg));
    Object.assign(board.dataset, { statuses, analysis });
    byId("key").dataset.statuses = statuses;
    fitZoom();
    showCursor();
    followCell();
  },
  (error) => store.state.rulesFault || store.waiting || complain(error),
);

onChange(({ state, view }) => {
  const { name, letters, intended, verdict, previewed } = state.analysis;
  const common = { page: currentPage(), alone: onePage(), analysis: name };
  board.dataset.tool = view.tool;
  const route = view.tool === "route" ? "mine" : view.route;
  const finding = chosenFinding() ? view.finding.index : null;
  // The server does not read `known`. It makes this a new question when the book is new, or more is found out.
  const known = [state.version, Boolean(letters), Boolean(intended), Boolean(verdict), verdict?.fires, previewed];
  const lit = finding === null || chosenFinding().kind === "fix" ? litCells() : [];
  draw({ ...common, statuses: view.statuses, route, finding, lit, known });
  showCursor();
});

function showCursor() {
  const { cursor, corner } = store.view;
  for (const old of board.querySelectorAll(".cursor, .span, .changed")) old.remove();
  outline(pointedOut, "changed");
  if (!placeOf(cursor)) return;
  if (placeOf(corner)) outline(between(placeOf(corner), placeOf(cursor)), "span");
  outline([cursor], "cursor");
  const title = cellElement(cursor)?.querySelector("title").textContent;
  if (title && title !== spoken) speak((spoken = title));
}

function outline(addresses, look) {
  const wanted = new Set(addresses);
  if (!wanted.size) return;
  for (const cell of board.querySelectorAll("[data-cell]")) {
    if (!wanted.has(cell.dataset.cell)) continue;
    const shape = cell.querySelector("path").cloneNode();
    shape.setAttribute("transform", cell.getAttribute("transform"));
    shape.setAttribute("class", look);
    cell.parentNode.append(shape);
  }
}

function* between(one, other) {
  for (let x = Math.min(one.x, other.x); x <= Math.max(one.x, other.x); x++) {
    for (let y = Math.min(one.y, other.y); y <= Math.max(one.y, other.y); y++) yield addressAt(x, y);
  }
}
