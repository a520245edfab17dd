// What happened, and by which rule. The sentences come ready from publish/playable/reasons.py; this picks those that are true
// on a board, as explain/ does. A cause is { text, rule, cells }, and its rule may be null.

const UNNAMED = ["walking", "house", "board"];
const LAST_RESORT = 1000; // the cost of a link that is to be told only if no other is true

const plainCause = (key, fields, cells = []) => ({ text: say(key, fields), rule: null, cells });
const whileTrue = (pairs, board) => (pairs ?? []).filter(([, literal]) => board.holds(literal)).map(([each]) => each);
const statusCell = (claim) => Number(/^status\((\d+)\)$/.exec(claim)?.[1] ?? NaN);
const fluentsIn = (set) => (set ? table.fluents.filter((_, index) => set & BITS[index]) : []);
const removedIn = (set) => fluentsIn(set).flatMap(({ removed }) => removed ?? []);
const carriedIn = (set) => fluentsIn(set).flatMap(({ carried }) => carried ?? []);
const tileNamed = (name) => book.tiles.find((tile) => tile.name === name);
const namedTile = (cell) => ({ tile: (form) => tileAt(cell).inSentence[form], cell: address(cell) });
const tileAndCell = (cell, form) =>
  say("tileAt", { tile: tileAt(cell).inSentence[form || "le"], cell: address(cell) });

/** The true causes of one claim. Each also has the claims that it `needs`. */
function linksFor(claim, board) {
  const links = Object.hasOwn(reasons.claims, claim) ? reasons.claims[claim] : [];
  return links
    .filter(({ when = [] }) => when.every((literal) => board.holds(literal)))
    .map((link) => {
      const cited = whileTrue(link.cites, board);
      const fields = { count: cited.length, cells: listed(cited.map(address)) };
      fields.tiles = (form) => listed(cited.map((cell) => tileAndCell(cell, form)));
      return {
        text: filled(reasons.sentences[link.text[cited.length] ?? link.text.at(-1)], fields),
        rule: UNNAMED.includes(link.rule) ? null : link.rule,
        cells: [...link.about, ...cited],
        needs: whileTrue(link.needs, board).filter((need) => need !== claim),
        unsaid: link.unsaid,
        cost: 1 + cited.length + (link.lastResort ? LAST_RESORT : 0),
      };
    });
}

/** The shortest chain for any of these claims: a link, and then those that it needs. It never goes round in a circle. */
function chainFor(claims, board) {
  const links = new Map(claims.map((claim) => [claim, linksFor(claim, board)]));
  for (const found of links.values()) {
    for (const need of found.flatMap((link) => link.needs))
      if (!links.has(need)) links.set(need, linksFor(need, board));
  }
  const best = new Map();
  const costOf = (claim) => best.get(claim)?.total ?? (links.get(claim).length ? Infinity : 0);
  for (let again = true; again;) {
    again = false;
    for (const [claim, found] of [...links].reverse()) {
      for (const link of found) {
        const total = link.needs.reduce((sum, need) => sum + costOf(need), link.cost);
        if (total < costOf(claim)) again = Boolean(best.set(claim, { ...link, total }));
      }
    }
  }
  const pending = claims
    .filter((claim) => best.has(claim))
    .sort((one, other) => costOf(one) - costOf(other))
    .slice(0, 1);
  const [chain, seen] = [[], new Set(pending)];
  while (pending.length) {
    chain.push(best.get(pending.pop()));
    const needs = chain.at(-1).needs.filter((need) => best.has(need) && !seen.has(need) && seen.add(need));
    pending.push(...needs.reverse());
  }
  return chain;
}

/** A sentence that leaves its cell unsaid gets the address in front. */
const located = (link) =>
  link.unsaid && link.cells.length
    ? { ...link, text: say("prefixed", { cell: address(link.cells[0]), text: link.text }) }
    : link;

function explainCell(cell, board) {
  const unexplained = plainCause(
    removedIn(board.fluents).includes(cell) ? "emptyNow" : "unthreatened",
    namedTile(cell),
    [cell],
  );
  const [first = unexplained, ...rest] = chainFor(whileTrue(reasons.decides[cell], board), board);
  return [{ ...first, text: say(board.status(cell), { cell: address(cell), text: first.text }) }, ...rest.map(located)];
}

const ends = (move) => ({ source: address(move.source), target: address(move.target) });
const refusalOf = (move, board) => chainFor([`refused(${move.source},${move.target})`], board);
const decidingCells = (chain) => chain.flatMap((link) => link.needs.map(statusCell)).filter((cell) => cell >= 0);

/** Why a move fails, and whether the walker dies of it: they do if they get to its cell, and that is deadly. */
function explainFailure(move, place) {
  const { board } = place;
  const { fault, after } = attempt(move, place);
  const killsOn = (landing) => landing.status(move.target) === "deadly";
  if (fault === "closed") {
    const chain = refusalOf(move, board);
    const unsafe = board.status(move.target) !== "safe";
    const cells = chain.length ? decidingCells(chain) : unsafe ? [move.target] : [];
    const opening = chain.length || (move.touches && unsafe) ? chain.map(located) : [plainCause("tooFar")];
    const causes = [...opening, ...cells.flatMap((cell) => explainCell(cell, board))];
    return { causes, dies: killsOn(board) && (move.touches || decidingCells(chain).includes(move.target)) };
  }
  if (fault === "barred") {
    const chain = chainFor([`barred(${move.source},${move.target})`], board).map(located);
    return { causes: chain.length ? chain : [plainCause("barred")], dies: false };
  }
  if (fault === "short") {
    const causes = tally(move, board, true).flatMap((cost, counter) => {
      const { short, rule } = reasons.counters[counter];
      const text = filled(short || data.words.short, amounts(counter, cost, place.counts[counter]));
      return cost > place.counts[counter] ? [{ text, rule, cells: [] }] : [];
    });
    return { causes, dies: false };
  }
  const turned = board.status(move.target) !== after.board.status(move.target);
  const causes = [...(turned ? [plainCause("unsafeAfter", ends(move))] : []), ...explainCell(move.target, after.board)];
  return { causes, dies: killsOn(after.board) };
}

/** For a legal move: whether it is a plain step, how the walker got there, and all that it removed, picked up and lost. */
function explainMove(before, after) {
  const [{ board }, source, target] = [before, before.cell, after.cell];
  const move = moveBetween(source, target);
  const open = move.ways.filter((way) => board.holds(way.guard)).map(({ name }) => name);
  const name = open.includes("step") ? "step" : open[0];
  const { text, rule } = reasons.ways[name];
  const unworded = {
    text: filled(text, { cell: address(source), other_cell: address(target) }) || say("houseWay", ends(move)),
    rule,
    cells: [],
  };
  const way =
    linksFor(`move(${source},${target},${name})`, board)[0] ??
    (name === "step" ? plainCause("step", ends(move)) : unworded);

  const [gained, lost] = [after.board.fluents & ~board.fluents, board.fluents & ~after.board.fluents];
  const things = (set) => ({
    things: (form) => listed(carriedIn(set).map((each) => tileNamed(each)?.inSentence[form] ?? each)),
  });
  const removal = (cell) =>
    linksFor(`removes(${cell},${target})`, board)[0] ??
    plainCause("removes", { arrival: address(target), ...namedTile(cell) }, [cell]);
  // What is hit comes before what goes with it, and the weapon itself comes last.
  const rank = (cell) => (cell === target ? 2 : removal(cell).needs?.length ? 1 : 0);
  const effects = removedIn(gained)
    .sort((one, other) => rank(one) - rank(other) || one - other)
    .map(removal);
  if (carriedIn(gained).length && !linksFor(`removes(${target},${target})`, board).length)
    effects.push(plainCause("picksUp", things(gained)));
  if (carriedIn(lost).length) {
    const told = linksFor(`loses(${source},${target})`, board);
    effects.push(...(told.length ? told : [plainCause("loses", things(lost))]));
  }
  return { isStep: name === "step", way, effects };
}

/** What is worth telling of a legal move. */
function eventsOf(before, after) {
  const { isStep, way, effects } = explainMove(before, after);
  return isStep && way.rule === null ? effects : [way, ...effects];
}
