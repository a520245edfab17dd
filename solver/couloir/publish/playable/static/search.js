// Can the reader still win? The page holds no winning walk, so it looks for one in the table, from where they stand.
//
// "Yes" comes with a walk, every move of which was made. "No" comes from an outlook that allows more than any walk can
// do, or from a search that has seen every place. Failing both, the answer is UNKNOWN.

const UNKNOWN = Symbol("unknown");
const MOST_PLACES = 150_000 + 40 * MOVES.size; // for each search
const SEARCH_MILLISECONDS = 3000; // likewise
const TURN_MILLISECONDS = 30; // before the screen gets its turn
const DEARER = 2 ** 24; // than any number of moves
const BUDGETS = table.counters.flatMap(({ isBudget }, counter) => (isBudget ? [counter] : []));

class Queue {
  #heap = [];

  push(priority, item) {
    const heap = this.#heap;
    let at = heap.length;
    for (; at > 0 && heap[(at - 1) >> 1].priority > priority; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = { priority, item };
  }

  /** The entry with the lowest priority, if any. */
  pop() {
    const heap = this.#heap;
    const [first, last] = [heap[0], heap.pop()];
    if (!heap.length) return first;
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (heap[child + 1]?.priority < heap[child].priority) child++;
      if (heap[child].priority >= last.priority) break;
      heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
  }
}

/**
 * For each cell from which the Exit may be reached, lower bounds on the `moves` and on each budget that it takes.
 *
 * A fluent counts as unknown once some move that may be made may change it, and a move may be made unless it is
 * illegal whatever the unknown fluents are. So every move of a real walk from this place is among those found.
 */
function outlook(place) {
  const { fluents } = place.board;
  const arrivals = new Map([[place.cell, new Set()]]);
  let [board, unknown] = [null, THRESHOLDS];
  for (let waiting = [...movesFrom(place.cell)]; board?.unknown !== unknown;) {
    board = new Board(fluents, unknown);
    const again = [];
    for (const move of waiting) {
      const ways = board.holds(move.barred) ? [] : move.ways.filter((way) => board.value(way.guard) > NO);
      for (const [index, isGain, literal] of ways.flatMap((way) => way.effects)) {
        if (Boolean(isGain) !== Boolean(fluents & BITS[index]) && board.value(literal) > NO) unknown |= BITS[index];
      }
      const possible = ways.some((way) => way.stealthy || board.status(move.target) === "safe");
      if (possible && !arrivals.has(move.target)) {
        arrivals.set(move.target, new Set());
        waiting.push(...movesFrom(move.target));
      }
      if (possible) arrivals.get(move.target).add(move);
      if (move.ways.some((way) => !possible || way.effects.length)) again.push(move);
    }
    waiting = again;
  }
  const least = (price) => {
    const [found, queue] = [new Map(), new Queue()];
    for (let next = { priority: 0, item: table.goal }; next; next = queue.pop()) {
      if (found.has(next.item)) continue;
      found.set(next.item, next.priority);
      for (const move of arrivals.get(next.item) ?? []) queue.push(next.priority + price(move), move.source);
    }
    return found;
  };
  const costs = new Map(BUDGETS.map((counter) => [counter, least((move) => tally(move, board, true)[counter])]));
  return { moves: least(() => 1), costs };
}

let nearbyMasks = null;

/** The fluents that moves read or change both up to the page after this one and from the page before it on. */
function nearby(page) {
  if (!nearbyMasks) {
    const supports = new Map(BITS.map((bit, index) => [index + FIRST_FLUENT, bit]));
    const union = (literals) => literals.reduce((all, each) => all | (supports.get(Math.abs(each)) ?? 0n), 0n);
    for (const [atom, { atoms, reads }] of GROUPS) supports.set(atom, supports.get(atoms[0][0]) ?? union(reads));
    const used = book.pages.map(() => 0n);
    for (const move of [...MOVES.values()].flat()) {
      const effects = move.ways
        .flatMap((way) => way.effects)
        .flatMap(([index, , literal]) => [index + FIRST_FLUENT, literal]);
      const guards = [move.barred, ...move.ways.map((way) => way.guard), ...move.changes.map((change) => change[3])];
      used[pageOf(move.source) - book.firstPage] |= union([...guards, ...effects]);
    }
    const all = (masks) => masks.reduce((one, other) => one | other, 0n);
    nearbyMasks = used.map((_, index) => all(used.slice(0, index + 2)) & all(used.slice(Math.max(0, index - 1))));
  }
  return nearbyMasks[page - book.firstPage];
}

const countOf = (board) => (board.count ??= (board.fluents & ~THRESHOLDS).toString(2).split("1").length);
const nearbyKey = ({ cell, board }) =>
  ((board.keys ??= {})[pageOf(cell)] ??= (board.fluents & nearby(pageOf(cell))).toString(32));
const stocks = (counts) => counts.filter((_, counter) => !BUDGETS.includes(counter));

// Of the places that share a cell and a `key`, a search skips one if an earlier one had as much of every `merit`.
// That loses no walk in EXACT alone, since more of a budget is never worse. The others forget things, to go faster.
const EXACT = {
  key: ({ board, counts }) => `${(board.name ??= board.fluents.toString(32))} ${stocks(counts)}`,
  merit: ({ counts }) => counts,
};
const FORGETFUL = { key: nearbyKey, merit: ({ counts }) => counts };
const COLLECTING = { key: nearbyKey, merit: ({ board, counts }) => [countOf(board), ...counts] };
const GREEDY = { ...COLLECTING, key: () => "", urgency: ({ board }) => countOf(board) * DEARER };

/** The places of a walk to the Exit, or null if there is none left to try, or UNKNOWN. It spares the `budgets` first. */
async function search(start, { moves, costs }, { key, merit, urgency = () => 0 }, budgets = BUDGETS) {
  const [seen, queue] = [new Map(), new Queue()];
  const offer = (place, before, length) => {
    const spare = (counter) => place.counts[counter] - costs.get(counter).get(place.cell);
    if (!moves.has(place.cell) || BUDGETS.some((counter) => spare(counter) < 0)) return;
    const cost = budgets.reduce((sum, counter) => sum + start.counts[counter] - spare(counter), 0);
    queue.push(cost * DEARER + length + moves.get(place.cell) - urgency(place), { place, before, length });
  };
  offer(start, null, 0);
  let [turnBegan, spent] = [performance.now(), 0];
  for (let next, count = 0; (next = queue.pop()?.item);) {
    const { place, length } = next;
    if (place.cell === table.goal) {
      const places = [];
      for (; next; next = next.before) places.push(next.place);
      return places.reverse();
    }
    const [name, merits] = [`${place.cell} ${key(place)}`, merit(place)];
    const rivals = seen.get(name) ?? seen.set(name, []).get(name);
    if (rivals.some((rival) => rival.every((much, at) => much >= merits[at]))) continue;
    rivals.push(merits);
    if (++count > MOST_PLACES || spent > SEARCH_MILLISECONDS) return UNKNOWN;
    if (performance.now() - turnBegan > TURN_MILLISECONDS) {
      spent += performance.now() - turnBegan;
      await new Promise((resolve) => setTimeout(resolve));
      turnBegan = performance.now();
    }
    for (const move of movesFrom(place.cell)) {
      const { fault, after } = attempt(move, place);
      if (!fault) offer(after, next, length + 1);
    }
  }
  return null;
}

/** The places of a winning walk from this one, or null if there is surely none, or UNKNOWN. */
async function winningFrom(place) {
  const bounds = outlook(place);
  for (const manner of [FORGETFUL, EXACT, GREEDY, COLLECTING]) {
    const found = await search(place, bounds, manner);
    if (Array.isArray(found) || (found === null && manner === EXACT)) return found;
  }
  return UNKNOWN;
}

/** The least that a walk to the Exit spends of one budget, were that endless; or null if that is not known. */
async function leastSpent(place, counter) {
  const rich = { ...place, counts: place.counts.map((count, at) => (at === counter ? 2 ** 50 : count)) };
  const found = await search(rich, outlook(rich), EXACT, [counter]);
  return Array.isArray(found) ? rich.counts[counter] - found.at(-1).counts[counter] : null;
}
