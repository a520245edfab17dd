// The reader's walk and pencil marks, and keeping them: in the browser, and in the sandbox if that serves the page.

const SEND_MILLISECONDS = 300;
const WATCH_MILLISECONDS = 2000;

const game = {
  places: [OPENING],
  failure: null, // of the last try: { cell, causes, dies }
  crossed: new Set(),
  erased: null, // what "Start again" or a hint took away, as it is kept
  justCut: false, // whether that was the last thing done, so that stepping back undoes it
  notice: [], // sentences about the walk as a whole
};

const listeners = [];
const onChange = (listener) => listeners.push(listener);
const here = () => game.places.at(-1);
const standing = () => (game.failure?.dies ? "dead" : here().cell === table.goal ? "won" : "walking");

function changed(news = {}) {
  Object.assign(game, { notice: [], justCut: false }, news);
  keep();
  for (const listener of listeners) listener();
}

/** Walk on, or say why not. */
function walkTo(cell) {
  if (standing() !== "walking" || cell === here().cell) return;
  const move = moveBetween(here().cell, cell);
  const after = step(here(), cell);
  if (after) return changed({ places: [...game.places, after], failure: null });
  const refusal = { causes: [plainCause(cell === null ? "edge" : "tooFar")], dies: false };
  changed({ failure: { cell, ...(move ? explainFailure(move, here()) : refusal) } });
}

function stepBack() {
  if (game.justCut) return bringBack();
  const length = game.failure?.dies ? game.places.length : Math.max(1, game.places.length - 1);
  changed({ places: game.places.slice(0, length), failure: null });
}

/** Cut the walk down to its first places, in a way that can be undone. */
function cutTo(length, crossed = game.crossed) {
  const justCut = game.places.length > 1 || game.crossed.size > 0;
  changed({
    erased: justCut ? written() : game.erased,
    justCut,
    places: game.places.slice(0, length),
    failure: null,
    crossed,
  });
}

const bringBack = () => changed({ ...read(game.erased), erased: game.places.length > 1 ? written() : null });

function toggleCross(cell) {
  if (!game.crossed.delete(cell)) game.crossed.add(cell);
  changed();
}

/** The cells beyond the neighbours to which the rules offer a move from here, whether or not those are safe. */
function farCells() {
  const { cell, board } = here();
  const isOffered = (move) => move.touches || openWay(move, board) || decidingCells(refusalOf(move, board)).length;
  return movesFrom(cell)
    .filter(isOffered)
    .map(({ target }) => target)
    .filter((each) => !neighbours(cell).includes(each));
}

/** Whether a move would get the walker to this cell, alive or not. */
function leadsTo(target) {
  const [move, { board }] = [moveBetween(here().cell, target), here()];
  return Boolean(move && (openWay(move, board) || decidingCells(refusalOf(move, board)).includes(target)));
}

/** The next cell that way; or the one behind it, if the first cannot be entered and a move leads to the second. */
function aimedAt(direction) {
  const near = toward(here().cell, direction);
  const far = toward(near, direction);
  return leadsTo(far) && !step(here(), near) ? far : near;
}

/** The far cells that need a button. One in line has none for its own sake, which would tell what lies before it. */
function beyondArrows() {
  const inLine = DIRECTIONS.map((direction) => toward(toward(here().cell, direction), direction));
  const needsOne = (cell) => !inLine.includes(cell) || (step(here(), cell) && !DIRECTIONS.map(aimedAt).includes(cell));
  return farCells().filter(needsOne);
}

/** What Enter does: the far move, such as a Tunnel. */
function leap() {
  const cells = [...beyondArrows(), ...farCells()];
  const target = cells.find(leadsTo) ?? beyondArrows()[0];
  if (target !== undefined) walkTo(target);
}

// ---- Keeping. Cells are kept by address, so that the walk outlives an edit of the book as far as it can.

// The first key finds the walk after the book has changed, and the second after the file has moved.
const KEYS = server
  ? [`couloir:walk:${server.key}`]
  : [`couloir:walk:${location.pathname}:${book.title}`, `couloir:walk:${data.layout}`];

let unsent = null;

const written = () => ({
  layout: data.layout,
  cells: game.places.map(({ cell }) => address(cell)),
  fatal: game.failure?.dies ? address(game.failure.cell) : null,
  crossed: [...game.crossed].map(address),
});

/** As much of a kept walk as this book allows, with a notice of what it does not. */
function read({ layout, cells, fatal, crossed }) {
  const places = [OPENING];
  const lost = { count: cells.length - 1, cell: cells[0] };
  let notice = layout !== data.layout && lost.count ? [say("stillHolds")] : [];
  if (cellNamed(cells[0]) !== table.start) notice = lost.count ? [say("cutAll", lost)] : [];
  else {
    for (let after; (after = step(places.at(-1), cellNamed(cells[places.length])));) places.push(after);
    const [cell, next] = cells.slice(places.length - 1);
    if (next)
      notice = [say("cut", { cell, next, count: cells.length - places.length }), ...whyNot(places.at(-1), next)];
  }
  const isWhole = places.length === cells.length && cellNamed(cells[0]) === table.start;
  const failure = isWhole ? failureOf(places.at(-1), fatal) : null;
  const marks = new Set(crossed.map(cellNamed).filter((cell) => cell !== null));
  return { places, notice, failure: failure?.dies ? failure : null, crossed: marks };
}

function failureOf(place, target) {
  const move = moveBetween(place.cell, cellNamed(target));
  return move && attempt(move, place).fault ? { cell: move.target, ...explainFailure(move, place) } : null;
}

const whyNot = (place, target) =>
  (failureOf(place, target)?.causes ?? []).map((cause) => `${capitalised(withRule(cause))}.`);

function keep() {
  const text = JSON.stringify({ ...written(), erased: game.erased, time: Date.now() });
  try {
    for (const key of KEYS) localStorage.setItem(key, text);
  } catch {
    if (!server && game.places.length < 3) game.notice.push(say("notKept"));
  }
  if (server && !unsent) setTimeout(send, SEND_MILLISECONDS);
  unsent = text;
}

function send() {
  if (!server || !unsent) return;
  const headers = { "X-Couloir": "1", "Content-Type": "application/json" };
  const body = JSON.stringify({ key: server.key, walk: unsent });
  unsent = null;
  // If the server is down, the browser's copy is the newer one, and is sent with the next move.
  fetch(`${server.api}/walk`, { method: "POST", headers, body, keepalive: body.length < 60_000 }).catch(() => {});
}

/** Take up the newest copy. It is not written back until the reader acts, so a book that is mended loses no move. */
function takeUp() {
  const parsed = (get) => {
    try {
      const kept = JSON.parse(get());
      const erased = kept.erased && read(kept.erased) ? kept.erased : null;
      return [{ time: kept.time, game: { ...read(kept), erased, justCut: false } }];
    } catch {
      return []; // there is none, it is damaged, or storage is forbidden
    }
  };
  const [local] = KEYS.flatMap((key) => parsed(() => localStorage.getItem(key)));
  const [served] = parsed(() => server.walk);
  Object.assign(game, (served && !(local?.time >= served.time) ? served : local)?.game);
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key }) => key === KEYS[0] && takeUp());
addEventListener("pagehide", send);

/** The sandbox's book may be edited while it is played. */
async function watch() {
  const answer = document.hidden
    ? null
    : await fetch(`${server.api}/edition`)
        .then((got) => got.json())
        .catch(() => null);
  if (answer?.edition && answer.edition !== server.edition) location.reload();
  else setTimeout(watch, WATCH_MILLISECONDS);
}

if (server) setTimeout(watch, WATCH_MILLISECONDS);
