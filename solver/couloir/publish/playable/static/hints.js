// The hints of explain/hints.py, in its sentences, for a page that has no engine to ask.
//
// A hint is { levels, page, rule, cell, keep }. Each level is a list of sentences, and gives away more than the one
// before: the page, the rule, the cell. `keep` is how many places of a lost walk come before the mistake.

const MOST_THINGS = 3;

let lastWin = []; // the reader's walk and the rest that was found for it; following it never goes round in a circle

const hintWords = (key, fields) => say(`hint_${key}`, fields);
const gainedBy = (before, after) => after.board.fluents & ~before.board.fluents & ~THRESHOLDS;
const cellsOf = (places) => places.map(({ cell }) => cell);
const ruleAmong = (causes) => causes.find((cause) => cause.rule !== null)?.rule ?? null;
const samePlace = (one, other) =>
  one?.cell === other.cell && one.board.fluents === other.board.fluents && `${one.counts}` === `${other.counts}`;

function withRule({ text, rule }) {
  if (rule === null) return text;
  return typeof rule === "number" ? say("causeNumber", { text, number: rule }) : say("causeName", { text, name: rule });
}

function thinkOf(rule) {
  const title = book.ruleTitles[rule];
  if (typeof rule === "string") return hintWords("thinkOfName", { title: title || rule });
  return hintWords(title ? "thinkOfTitle" : "thinkOfNumber", { number: rule, title });
}

async function restFrom(place) {
  const at = lastWin.findLastIndex((each) => samePlace(each, place));
  return at < 0 ? winningFrom(place) : lastWin.slice(at);
}

async function hintFor(places) {
  if (places.at(-1).cell === table.goal) return { levels: [[hintWords("won")]] };
  const rest = await restFrom(places.at(-1));
  if (rest === UNKNOWN) return { levels: [[say("hintUnknown")]] };
  if (!rest) return lostHint(places);
  lastWin = [...places.slice(0, -1), ...rest];
  return onwardHint(places, rest);
}

/** What a move adds to each counter, budgets aside, beyond what it would if it were made again. */
function yieldOf(before, after) {
  const move = moveBetween(before.cell, after.cell);
  const net = (board) => tally(move, board, false).map((much, counter) => much - tally(move, board, true)[counter]);
  const again = net(new Board(before.board.fluents | gainedBy(before, after)));
  return net(before.board).map((much, counter) => (BUDGETS.includes(counter) ? 0 : much - again[counter]));
}

/** Whether the move takes or uses something, unlike one that slays a monster or pays at a door. */
const isPickup = (before, after) =>
  gainedBy(before, after) &&
  before.board.status(after.cell) === "safe" &&
  yieldOf(before, after).every((much) => much >= 0);

function onwardHint(places, rest) {
  const visited = new Set(cellsOf(places));
  const { moves, causes } = keyMove(visited, rest);
  const [here, { cell }, rule] = [rest[0], rest[moves], ruleAmong(causes)];
  const isNamed = book.ruleTitles[rule]?.endsWith(tileAt(cell).inSentence[""]);
  const thing = !isNamed && isPickup(rest[moves - 1], rest[moves]) ? [hintWords("lookFor", namedTile(cell))] : [];
  const costs = BUDGETS.filter((counter) => rest[moves].counts[counter] < here.counts[counter]).map((counter) =>
    hintWords("costs", amounts(counter, here.counts[counter] - rest[moves].counts[counter], here.counts[counter])),
  );
  const reason = causes.find((cause) => cause.rule !== null) ?? causes[0];
  const levels = [
    [hintWords(visited.has(rest[1].cell) && moves > 1 ? "turnBack" : "onward", { page: pageOf(cell) })],
    rule !== null ? [...thing, thinkOf(rule)] : thing.length ? thing : [hintWords("plain")],
    [
      hintWords(moves > 1 ? "makeFor" : "moveTo", { cell: address(cell), following: address(rest[1].cell) }),
      ...(reason ? [`${capitalised(withRule(reason))}.`] : []),
      ...costs,
    ],
  ];
  return { levels, page: pageOf(cell), rule, cell };
}

/** How many moves lead to the next cell that takes some thought, and why it does. It stops at a page of new ground. */
function keyMove(visited, rest) {
  let page = null;
  for (let moves = 1; moves < rest.length; moves++) {
    const [before, after] = [rest[moves - 1], rest[moves]];
    const changes = (before.board.fluents ^ after.board.fluents) & ~THRESHOLDS;
    if (!changes && visited.has(after.cell)) continue;
    const { isStep, way, effects } = explainMove(before, after);
    if (changes || !isStep) return { moves, causes: isStep ? [...effects, way] : [way, ...effects] };
    if (before.board.holds(reasons.puzzling[after.cell] ?? -1) || OPENING.board.status(after.cell) !== "safe") {
      return { moves, causes: explainCell(after.cell, before.board) };
    }
    page ??= pageOf(before.cell);
    if (pageOf(after.cell) !== page) return { moves, causes: [] };
  }
  return { moves: rest.length - 1, causes: [] };
}

/** The first place of a lost walk from which none wins, or UNKNOWN. A move that can be taken back loses nothing. */
async function firstLost(places) {
  const suspects = [...places.keys()].filter(
    (at) => !at || !samePlace(step(places[at], places[at - 1].cell), places[at - 1]),
  );
  let [low, high] = [0, suspects.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const rest = await restFrom(places[suspects[middle]]);
    if (rest === UNKNOWN) return UNKNOWN;
    if (rest) [low, lastWin] = [middle + 1, [...places.slice(0, suspects[middle]), ...rest]];
    else high = middle;
  }
  return suspects[low];
}

async function lostHint(places) {
  const number = await firstLost(places);
  if (number === UNKNOWN) return { levels: [[say("hintLostSomewhere")]] };
  if (number === 0) return { levels: [[hintWords("noWalk")]] };
  const [before, after] = places.slice(number - 1);
  const { way, effects } = explainMove(before, after);
  const missed = await missedThing(places, number);
  const thing = missed ? namedTile(missed[1].cell) : null;
  const details = thing ? [hintWords("withIt", thing)] : [];
  let rule = ruleAmong([...(missed ? explainMove(...missed).effects : []), way, ...effects]);
  for (const counter of BUDGETS) {
    const cost = await leastSpent(after, counter);
    if (!(cost > after.counts[counter])) continue;
    details.push(hintWords("tooDear", { cell: address(after.cell), ...amounts(counter, cost, after.counts[counter]) }));
    rule ??= reasons.counters[counter].rule;
  }
  const named = [...(thing ? [hintWords("missed", thing)] : []), ...(rule === null ? [] : [thinkOf(rule)])];
  const move = { number, source: address(before.cell), target: address(after.cell) };
  const levels = [
    [hintWords("lost", { page: pageOf(before.cell) })],
    named.length ? named : [hintWords("noReturn")],
    [
      hintWords(eventsOf(before, after).length ? "mistake" : "mistakeStep", {
        ...move,
        cause: [way, ...effects].map(withRule).join("; "),
      }),
      ...details,
    ],
  ];
  return { levels, page: pageOf(before.cell), rule, cell: after.cell, keep: number };
}

/** The places before and after picking up what the reader lacks: had they fetched it, they would win after the mistake. */
async function missedThing(places, number) {
  const rest = await restFrom(places[number - 1]);
  if (!Array.isArray(rest)) return null;
  const pickups = [...rest.keys()].filter((moves) => moves && isPickup(rest[moves - 1], rest[moves]));
  for (const moves of pickups.slice(0, MOST_THINGS)) {
    const [before, after] = rest.slice(moves - 1);
    const isNear = places.some((place) => Math.abs(pageOf(place.cell) - pageOf(after.cell)) <= 1);
    if (gainedBy(before, after) & places.at(-1).board.fluents || !isNear) continue;
    const wiser = [
      ...withErrand(cellsOf(places.slice(0, number)), cellsOf(rest.slice(0, moves + 1))),
      places[number].cell,
    ];
    const end = wiser.slice(1).reduce((place, cell) => place && step(place, cell), OPENING);
    if (end && Array.isArray(await winningFrom(end))) return [before, after];
  }
  return null;
}

/** `path`, with a trip to the end of `way` and back, from where `way` last leaves it. It may not be legal. */
function withErrand(path, way) {
  const errand = way.slice(way.slice(0, -1).findLastIndex((cell) => path.includes(cell)));
  const fork = path.lastIndexOf(errand[0]);
  return [...path.slice(0, fork), ...errand, ...errand.slice(0, -1).reverse(), ...path.slice(fork + 1)];
}
