// The picture of the pages, which the server draws, and the cursor over it.

import { showsDifficulty } from "./difficulty.js";
import { byId, complain, picture, speak, t } from "./dom.js";
import { landingArea, selectedArea } from "./selection.js";
import { latest } from "./server.js";
import { cellElement, followCell } from "./sight.js";
import { areaOf, chosenFinding, covers, currentPage, onChange, onePage, placeOf, store, update } from "./store.js";
import { litCells } from "./why.js";

const board = byId("board");
const POINT_MILLISECONDS = 2500;
const SIGN_SIZE = 24; // a cell is 100 wide

let spoken = "";
let pointedOut = new Set();
let pointTimer;
let drawnTiles = {};

export const tileAt = (address) => drawnTiles[address];

/** Frame these cells for a moment. */
export function pointOut(cells) {
  pointedOut = new Set(cells);
  clearTimeout(pointTimer);
  if (cells.length) pointTimer = setTimeout(() => pointOut([]), POINT_MILLISECONDS);
  showCursor();
}

const draw = latest(
  "picture",
  ({ svg, statuses, analysis, tiles, signs, version, page, previewed, difficulty, scan }) => {
    drawnTiles = tiles;
    board.replaceChildren(picture(svg));
    drawSigns(signs);
    Object.assign(board.dataset, { statuses, analysis });
    byId("key").dataset.statuses = statuses;
    update({ drawn: { version, page, previewed, difficulty, scan } });
    followCell();
  },
  (error) => store.state.rulesFault || store.waiting || complain(error),
);

onChange(({ state, view }) => {
  const { name, letters, intended, verdict, previewed, curve } = state.analysis;
  const common = { page: currentPage(), alone: onePage(), analysis: name };
  board.dataset.tool = view.tool;
  const route = view.tool === "route" ? "mine" : view.route;
  const finding = chosenFinding() ? view.finding.index : null;
  // The server does not read `known`. It makes this a new question when the book is new, or more is found out.
  const known = [state.version, Boolean(letters), Boolean(intended), Boolean(verdict), verdict?.fires, previewed];
  const lit = finding === null || chosenFinding().kind === "fix" ? litCells() : [];
  const hardStep = curve && showsDifficulty() ? view.hardStep : null;
  draw({ ...common, statuses: view.statuses, route, finding, lit, hardStep, known });
  showCursor();
});

/** A small sign in the corner of each cell that a tool has marked, where it hides neither the tile nor its status. */
function drawSigns(signs) {
  const [left, top] = store.vocabulary.hexagonal ? [-37, -18] : [-37, -37];
  for (const [address, tool] of signs) {
    const cell = cellElement(address);
    if (!cell) continue;
    const place = `translate(${left} ${top + SIGN_SIZE * cell.querySelectorAll(".mark").length})`;
    const shapes = `<circle r="${SIGN_SIZE / 2}"/><use href="#ui-${tool}" x="-8.5" y="-8.5" width="17" height="17"/>`;
    cell.append(picture(`<g xmlns="http://www.w3.org/2000/svg" class="mark" transform="${place}">${shapes}</g>`));
    cell.querySelector("title").append(`, ${t(`${tool}Sign`)}`);
  }
}

function showCursor() {
  const { cursor, corner, carried } = store.view;
  for (const old of board.querySelectorAll(".cursor, .span, .landing, .changed")) old.remove();
  outline((cell) => pointedOut.has(cell), "changed");
  const span = selectedArea() ?? areaOf([corner, cursor]);
  if (span) outline((cell) => covers(span, cell), "span");
  if (!placeOf(cursor)) return;
  const landing = carried && landingArea();
  if (landing) outline((cell) => covers(landing, cell), "landing");
  else outline((cell) => cell === cursor, "cursor");
  const title = cellElement(cursor)?.querySelector("title").textContent;
  if (title && title !== spoken) speak((spoken = title));
}

function outline(wanted, look) {
  for (const cell of board.querySelectorAll("[data-cell]")) {
    if (!wanted(cell.dataset.cell)) continue;
    const shape = cell.querySelector("path").cloneNode();
    shape.setAttribute("transform", cell.getAttribute("transform"));
    shape.setAttribute("class", look);
    cell.parentNode.append(shape);
  }
}
