// The picture of the pages, which the server draws, and the cursor over it.

import { byId, complain, picture, speak } from "./dom.js";
import { hintedCell } from "./hints.js";
import { readerPicture } from "./play.js";
import { latest } from "./server.js";
import { addressAt, chosenFinding, currentPage, onChange, onePage, placeOf, store } from "./store.js";
import { litCells } from "./why.js";

const board = byId("board");
let spoken = "";
let drawnTiles = {};

export const tileAt = (address) => drawnTiles[address];

const draw = latest(
  "picture",
  ({ svg, statuses, analysis, tiles = {} }) => {
    drawnTiles = tiles;
    board.replaceChildren(picture(svg));
    Object.assign(board.dataset, { statuses, analysis });
    byId("key").dataset.statuses = statuses;
    showCursor();
  },
  (error) => store.state.rulesFault || store.waiting || complain(error),
);

onChange(({ state, view }) => {
  const { name, letters, intended, verdict } = state.analysis;
  const common = { page: currentPage(), alone: onePage(), analysis: name };
  board.dataset.tool = view.mode === "play" ? "walk" : view.tool;
  if (view.mode === "play") {
    draw({ ...common, playing: true, ...readerPicture(hintedCell()) });
  } else {
    const route = view.tool === "route" ? "mine" : view.route;
    const finding = chosenFinding() ? view.finding.index : null;
    // The server does not read `known`. It makes this a new question when more has been found out.
    const known = [Boolean(letters), Boolean(intended), Boolean(verdict), verdict?.fires];
    draw({ ...common, statuses: view.statuses, route, finding, lit: finding === null ? litCells() : [], known });
  }
  showCursor();
});

const cellElement = (address) =>
  [...board.querySelectorAll("[data-cell]")].find((each) => each.dataset.cell === address);

function showCursor() {
  const { mode, cursor, corner } = store.view;
  for (const old of board.querySelectorAll(".cursor, .span")) old.remove();
  if (mode !== "edit" || !placeOf(cursor)) return;
  if (placeOf(corner)) for (const address of between(placeOf(corner), placeOf(cursor))) outline(address, "span");
  outline(cursor, "cursor");
  const title = cellElement(cursor)?.querySelector("title").textContent;
  if (title && title !== spoken) speak((spoken = title));
}

function outline(address, look) {
  const cell = cellElement(address);
  if (!cell) return;
  const shape = cell.querySelector("path").cloneNode();
  shape.setAttribute("transform", cell.getAttribute("transform"));
  shape.setAttribute("class", look);
  cell.parentNode.append(shape);
}

function* between(one, other) {
  for (let x = Math.min(one.x, other.x); x <= Math.max(one.x, other.x); x++) {
    for (let y = Math.min(one.y, other.y); y <= Math.max(one.y, other.y); y++) yield addressAt(x, y);
  }
}
