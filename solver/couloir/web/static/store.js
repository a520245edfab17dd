// What the page knows. `state` and `vocabulary` come from the server; `view` is where this tab is looking.

import { setup, t, toast } from "./dom.js";

const narrow = matchMedia("(max-width: 700px)");
const listeners = [];

/** The part of a view that puts away whatever the author was in the middle of. */
export const AT_REST = { corner: null, carried: null, filling: false };

export const store = {
  state: null,
  vocabulary: null,
  waiting: 0, // edits that the server has not confirmed
  offline: false,
  lockedOut: false, // whether it is because the server does not know this browser
  stored: true, // whether the browser has a copy of those edits that outlives this tab
  needsNewFile: false, // whether the last edit was a save that the author's workbook can't take
  typing: false, // whether a field holds text that has not been sent
  drawn: null, // what the board shows, which may lag behind the view: { version, page, previewed, difficulty, scan }
  why: null,
  view: {
    page: null,
    cursor: null,
    tool: "inspect",
    tile: null,
    tab: "check",
    statuses: true,
    route: "mine",
    scan: true, // whether a page of an imported book is shown beside its scan
    wholeScan: false,
    finding: null, // { analysis, index }
    corner: null, // of a rectangle that is being drawn
    selection: null, // two opposite corners
    carried: null, // cells that follow the cursor until they are put down: see selection.js
    filling: false, // whether the next tile that is picked fills the selection
    hardStep: null, // while a spread's difficulty is shown, which of its hardest steps is lit
  },
};

export const onChange = (listener) => listeners.push(listener);

export function update(news = {}) {
  Object.assign(store, news);
  if (!store.state || !store.vocabulary) return;
  if (store.offline || store.state.rulesFault) stayOnDrawnPages();
  for (const listener of listeners) listener(store);
}

/** Only the server can draw other pages, and the strip and the Book tab must be about those on the board. */
function stayOnDrawnPages() {
  const { drawn, view } = store;
  if (!drawn || view.page === drawn.page || shownPages().includes(drawn.page)) return;
  view.page = drawn.page;
  toast(t("cannotTurn"));
}

export function look(news) {
  Object.assign(store.view, news);
  remember("view", { ...store.view, ...AT_REST, finding: null });
  update();
}

/** The analysis, unless an edit is on its way: then it may be about a book that is already gone. */
export const currentAnalysis = () => (store.waiting || store.offline ? null : store.state.analysis);

export function chosenFinding() {
  const { finding } = store.view;
  const analysis = currentAnalysis();
  return finding && analysis?.name === finding.analysis ? analysis.findings[finding.index] : null;
}

export const allTiles = () => store.vocabulary.groups.flatMap((group) => group.tiles);

export const tileNamed = (name) => allTiles().find((tile) => tile.name === name);

// ---- Pages and cells

export const showsScan = () => Boolean(store.view.scan && store.drawn?.scan);

export const onePage = () => narrow.matches || showsScan();
narrow.addEventListener("change", () => update());

export const pageOf = (address) => parseInt(address, 10);

export const currentPage = () =>
  Math.min(Math.max(store.view.page ?? 0, store.state.book.first), store.state.book.last);

export function spreadOf(page) {
  const { first, last } = store.state.book;
  return [page - (page % 2), page - (page % 2) + 1].filter((each) => each >= first && each <= last);
}

export const shownPages = () => (onePage() ? [currentPage()] : spreadOf(currentPage()));

export const pagesName = (pages) =>
  pages[1] ? t("spread", { first: pages[0], last: pages[1] }) : t("page", { number: pages[0] });

/** A cell's place on the strip, from 0; or null if the book has no such cell. */
export function placeOf(address) {
  const { first, last, rows, columns } = store.state.book;
  const [, page, column, row] = /^(\d+):([A-Z]+)(\d+)$/.exec(address ?? "") ?? [];
  if (!(page >= first && page <= last && row <= rows && columns.includes(column))) return null;
  return { x: (page - first) * columns.length + columns.indexOf(column), y: row - 1 };
}

export function addressAt(x, y) {
  const { first, last, rows, columns } = store.state.book;
  const page = first + Math.floor(x / columns.length);
  return x >= 0 && page <= last && y >= 0 && y < rows ? `${page}:${columns[x % columns.length]}${y + 1}` : null;
}

/** The rectangle between two cells, as { x, y, columns, rows }; or null if the book lacks one of them. */
export function areaOf(corners) {
  const [one, other] = (corners ?? []).map(placeOf);
  if (!one || !other) return null;
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  return { x, y, columns: Math.abs(one.x - other.x) + 1, rows: Math.abs(one.y - other.y) + 1 };
}

export function covers(area, address) {
  const at = placeOf(address);
  if (!area || !at) return false;
  return at.x >= area.x && at.x < area.x + area.columns && at.y >= area.y && at.y < area.y + area.rows;
}

// ---- What a tab keeps across a reload. It is filed under the document, since another book may get this port.

/** A scratch book has several keys. The last is that of the current folder, which it has under any `serve` there. */
export const widestKey = () => store.state.keys.at(-1);

const slot = (name, key = store.state.key) => `couloir:${key}:${name}`;

export function remember(name, value) {
  try {
    sessionStorage.setItem(slot(name), JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden. The server has every edit that it confirmed.
  }
}

export function recall(name, key) {
  try {
    return JSON.parse(sessionStorage.getItem(slot(name, key)));
  } catch {
    return null;
  }
}

export function forget(key) {
  try {
    sessionStorage.removeItem(slot("view", key));
  } catch {
    // Then nothing was kept.
  }
}

/** Load the page again with these changes to its address. */
export function reopen(choices) {
  const address = new URL(location);
  for (const [name, value] of Object.entries({ book: setup.session, ...choices }))
    address.searchParams.set(name, value);
  location.assign(address);
}
