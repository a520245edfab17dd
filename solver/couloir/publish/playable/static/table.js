// What a move does. This is a deliberate copy of game/conditions.py, Move.outcomes and Game.play, and the only one:
// tests/web/test_reader_against_the_engine.py holds it to them. It knows no tile and no rule.
//
// A set of fluents is a BigInt with a bit for each. A place is { cell, board, counts }.

const [NO, PERHAPS, YES] = [0, 1, 2];
const FIRST_FLUENT = 2; // atom 1 is always true
const BITS = table.fluents.map((_, index) => 1n << BigInt(index));
const THRESHOLDS = table.counters.flatMap((each) => each.thresholds).reduce((all, [, index]) => all | BITS[index], 0n);

/** For each derived atom, the atoms that it must be worked out with, and the earlier ones that those read. */
const GROUPS = new Map();
for (const atoms of data.rules) {
  const own = new Set(atoms.map(([atom]) => atom));
  const read = atoms.flatMap(([, ...bodies]) => bodies.flatMap((body) => body.literals ?? body)).map(Math.abs);
  const group = { atoms, reads: [...new Set(read)].filter((atom) => !own.has(atom)) };
  for (const atom of own) GROUPS.set(atom, group);
}

/** The value of every literal, for one set of fluents. It is PERHAPS only if some fluents are `unknown`. */
class Board {
  #values = new Map();

  constructor(fluents, unknown = 0n) {
    Object.assign(this, { fluents, unknown });
  }

  holds(literal) {
    return this.value(literal) === YES;
  }

  value(literal) {
    if (literal < 0) return YES - this.value(-literal);
    if (literal < FIRST_FLUENT) return YES;
    const bit = BITS[literal - FIRST_FLUENT];
    if (bit) return this.unknown & bit ? PERHAPS : this.fluents & bit ? YES : NO;
    if (this.#lacks(literal)) this.#workOut(literal);
    return this.#values.get(literal) ?? NO;
  }

  /** With unknown fluents, a cell is "safe" unless it surely is not. */
  status(cell) {
    return this.holds(table.blocked[cell] ?? -1) ? "blocked" : this.holds(table.deadly[cell] ?? -1) ? "deadly" : "safe";
  }

  #lacks(atom) {
    return !this.#values.has(atom) && GROUPS.has(atom);
  }

  #workOut(atom) {
    for (const pending = [atom]; pending.length;) {
      const { atoms, reads } = GROUPS.get(pending.at(-1));
      const before = pending.length;
      for (const each of reads) if (this.#lacks(each)) pending.push(each);
      if (pending.length === before && this.#lacks(pending.pop())) this.#settle(atoms);
    }
  }

  /** The least fixpoint of atoms that read one another, which they do only positively. */
  #settle(atoms) {
    for (const [atom] of atoms) this.#values.set(atom, NO);
    for (let again = true; again;) {
      again = false;
      for (const [atom, ...bodies] of atoms) {
        const value = bodies.reduce((best, body) => Math.max(best, this.#body(body)), NO);
        again ||= atoms.length > 1 && value > this.#values.get(atom);
        this.#values.set(atom, value);
      }
    }
  }

  #body(body) {
    if (!body.weights) return body.reduce((least, literal) => Math.min(least, this.value(literal)), YES);
    const total = (least) =>
      body.literals.reduce((sum, each, at) => sum + (this.value(each) >= least) * body.weights[at], 0);
    return total(YES) >= body.bound ? YES : total(PERHAPS) >= body.bound ? PERHAPS : NO;
  }
}

/** The place with these fluents and counts, and the thresholds that follow. It shares `old` if that is its board. */
function placeAt(cell, fluents, counts, old = null) {
  if (THRESHOLDS) fluents &= ~THRESHOLDS;
  table.counters.forEach(({ thresholds }, counter) => {
    for (const [least, index] of thresholds) if (counts[counter] >= least) fluents |= BITS[index];
  });
  return { cell, board: old?.fluents === fluents ? old : new Board(fluents), counts };
}

const OPENING = placeAt(
  table.start,
  0n,
  table.counters.map(({ start }) => start),
);

const MOVES = new Map(
  Object.entries(table.moves).map(([source, kinds]) => [
    Number(source),
    kinds.map((kind) => ({
      ...table.kinds[kind],
      source: Number(source),
      target: Number(source) + table.kinds[kind].offset,
    })),
  ]),
);

/** What a reader may try from a cell, legal or not. */
const movesFrom = (cell) => MOVES.get(cell) ?? [];
const moveBetween = (source, target) => movesFrom(source).find((move) => move.target === target);
const openWay = (move, board) => move.ways.find((way) => board.holds(way.guard));

/** How much of each counter a move spends, or else refills. */
function tally(move, board, spending) {
  const totals = table.counters.map(() => 0);
  for (const [counter, much, spent, literal] of move.changes) {
    if (Boolean(spent) === spending && board.holds(literal)) totals[counter] += much;
  }
  return totals;
}

/**
 * Try a move. `fault` is the first test that it fails: "closed", "barred", "short" or "unsafe"; or null if it is legal.
 * `after` is the place that it leads to, once it has passed the first two. Effects are judged on the board before it.
 */
function attempt(move, { board, counts }) {
  const way = openWay(move, board);
  if (!way || board.holds(move.barred)) return { fault: way ? "barred" : "closed" };
  let [gained, lost, short] = [0n, 0n, false];
  for (const [index, isGain, literal] of way.effects) {
    if (board.holds(literal)) isGain ? (gained |= BITS[index]) : (lost |= BITS[index]);
  }
  if (move.changes.length) {
    const [spent, refilled] = [tally(move, board, true), tally(move, board, false)];
    short = spent.some((much, counter) => much > counts[counter]);
    counts = counts.map((count, at) => {
      const left = Math.max(0, count - spent[at]);
      return refilled[at] ? Math.min(table.counters[at].most, left + refilled[at]) : left;
    });
  }
  const after = placeAt(move.target, gained || lost ? (board.fluents & ~lost) | gained : board.fluents, counts, board);
  const unsafe = !way.stealthy && after.board.status(move.target) !== "safe";
  return { fault: short ? "short" : unsafe ? "unsafe" : null, after };
}

/** The place after a legal step, or null. */
function step(place, target) {
  const move = moveBetween(place.cell, target);
  const tried = move && attempt(move, place);
  return tried && !tried.fault ? tried.after : null;
}
