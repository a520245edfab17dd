// The reader's walk and pencil marks. Whatever takes them away puts them among the erased walks, and a walk leaves that
// list only by being brought back whole.

const FEW_MOVES = 3; // that may be taken back in a row without the walk being listed as erased

const game = {
  places: [OPENING],
  failure: null, // of the last try: { cell, causes, dies }
  crossed: new Set(),
  erased: [], // written walks, the latest first
  justErased: false, // whether that was the last thing done
  beforeSteppingBack: null, // the written walk, while the reader does nothing but step back
  notice: [], // sentences about the walk as a whole
};

const listeners = [];
const onChange = (listener) => listeners.push(listener);
const here = () => game.places.at(-1);
const standing = () => (game.failure?.dies ? "dead" : here().cell === table.goal ? "won" : "walking");

function changed(news = {}) {
  Object.assign(game, { notice: [], justErased: false, beforeSteppingBack: null }, news);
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
  const length = game.failure?.dies ? game.places.length : Math.max(1, game.places.length - 1);
  const beforeSteppingBack = game.beforeSteppingBack ?? written();
  const justErased = beforeSteppingBack.cells.length - length > FEW_MOVES;
  if (justErased) listAsErased(beforeSteppingBack);
  changed({ places: game.places.slice(0, length), failure: null, justErased, beforeSteppingBack });
}

/** Cut the walk down to its first places. */
function cutTo(length, crossed = game.crossed) {
  const walk = written();
  listAsErased(walk);
  changed({ places: game.places.slice(0, length), failure: null, crossed, justErased: !isBlank(walk) });
}

/** Put an erased walk in the place of this one. If the book has changed and cuts it short, it stays listed too. */
function bringBack(erased) {
  const walk = written();
  Object.assign(game, read(erased));
  game.erased = game.erased.filter((each) => !isSameWalk(each, written()));
  listUnlessHeld(walk);
  changed({ notice: game.notice });
}

function listAsErased(walk) {
  if (!isBlank(walk)) game.erased = [walk, ...game.erased.filter((each) => !isSameWalk(each, walk))];
}

/** List a walk as erased, unless the reader's own has all its moves and pencil marks. */
const listUnlessHeld = (walk) => isPartOf(walk, written()) || listAsErased(walk);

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

const twoAhead = () => DIRECTIONS.map((direction) => toward(toward(here().cell, direction), direction));

/** The far cells that a jump may be tried for. They are shown whatever lies before them or on them. */
const landings = () => farCells().filter((cell) => twoAhead().includes(cell));

/** The far cells that need a button. One in line has none for its own sake, which would tell what lies before it. */
function beyondArrows() {
  const inLine = twoAhead();
  const needsOne = (cell) => !inLine.includes(cell) || (step(here(), cell) && !DIRECTIONS.map(aimedAt).includes(cell));
  return farCells().filter(needsOne);
}

/** What Enter does: the far move, such as a Tunnel. Of several, it takes a safe one. */
function leap() {
  const cells = [...beyondArrows(), ...farCells()];
  const target = cells.find((cell) => step(here(), cell)) ?? cells.find(leadsTo) ?? beyondArrows()[0];
  if (target !== undefined) walkTo(target);
}

// ---- Written walks. Cells go by address, so that a walk outlives an edit of the book as far as it can.

const written = () => ({
  layout: data.layout,
  cells: game.places.map(({ cell }) => address(cell)),
  fatal: game.failure?.dies ? address(game.failure.cell) : null,
  crossed: [...game.crossed].map(address),
});

const isBlank = ({ cells, crossed }) => cells.length === 1 && !crossed.length;
const isPartOf = (part, whole) =>
  part.cells.every((cell, at) => cell === whole.cells[at]) &&
  part.crossed.every((cell) => whole.crossed.includes(cell));
const isSameWalk = (one, other) => isPartOf(one, other) && isPartOf(other, one);

/** As much of a written walk as this book allows, with a notice of what it does not. */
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
  if ((lost.count && !isWhole) || marks.size < crossed.length) notice.push(say("wholeInMenu"));
  return { places, notice, failure: failure?.dies ? failure : null, crossed: marks };
}

function failureOf(place, target) {
  const move = moveBetween(place.cell, cellNamed(target));
  return move && attempt(move, place).fault ? { cell: move.target, ...explainFailure(move, place) } : null;
}

const whyNot = (place, target) =>
  (failureOf(place, target)?.causes ?? []).map((cause) => `${capitalised(withRule(cause))}.`);
