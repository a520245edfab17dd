// The words round the picture: how the walk stands, what has happened, the hint, the legend, and the author's text.

const paragraphs = (texts, look = null) => texts.map((text) => make("p", { dir: "auto", class: look }, text));
const button = (text, onclick, attributes = {}) => make("button", { onclick, ...attributes }, text);
const face = (tile) =>
  shape(
    "svg",
    { viewBox: "-50 -50 100 100", class: "face", "aria-hidden": true },
    shape("use", { href: `#tile-${book.tiles.indexOf(tile)}` }),
  );

function ruleName(rule) {
  const title = book.ruleTitles[rule];
  if (typeof rule === "string") return title || rule;
  return say(title ? "ruleTitled" : "ruleNumber", { number: rule, title });
}

/** A rule's name, which opens the legend at its tiles. */
function ruleLink(rule, text = ruleName(rule)) {
  return make("a", { href: "#", class: "rule", onclick: (event) => (event.preventDefault(), showRules(rule)) }, text);
}

/** Causes in a row. A rule is named once for each run of its causes. */
function told(causes) {
  const distinct = causes.filter(({ text }, at) => causes.findIndex((other) => other.text === text) === at);
  return distinct.map(({ text, rule }, at) => {
    const isNamed = rule !== null && rule !== distinct[at + 1]?.rule;
    return [capitalised(text).replace(/\.$/, ""), isNamed && [" (", ruleLink(rule), ")"], ". "];
  });
}

/** What is worth telling of the move that led to this place of the walk. */
const eventsAt = (at) => (at ? (game.places[at].events ??= eventsOf(game.places[at - 1], game.places[at])) : []);
const entry = (at) => make("p", { class: "past" }, say("numbered", { number: at, text: "" }), told(eventsAt(at)));

function drawPanel() {
  const state = standing();
  const { failure, places } = game;
  const heading = state === "walking" && failure ? "refused" : state;
  byId("standing").dataset.state = state;
  byId("news").dataset.tone = heading;
  refill("standing", say(heading, { cell: address(state === "dead" ? failure.cell : here().cell) }));
  refill("count", say("moves", { count: places.length - 1 }));
  refill("leaps", state === "walking" && leapButtons());
  refill(
    "told",
    paragraphs(game.notice, "notice"),
    view.pencil && paragraphs([say("pencilTip")], "notice"),
    hintShown(),
    latest(),
  );
  byId("news").scrollTop = 0;
  refill("things", things());

  const [first, last] = [view.pages[0], view.pages.at(-1)];
  const isAway = !view.pages.includes(pageOf(here().cell)) && !view.pages.includes(pageOf(failure?.cell ?? NaN));
  refill("pages", first === last ? say("onePage", { number: first }) : say("twoPages", { first, last }));
  refill("find", isAway && say("findWalker", { cell: address(here().cell) }));
  byId("find").hidden = !isAway;
  byId("previous").disabled = first === book.firstPage;
  byId("next").disabled = last === LAST_PAGE;

  byId("pad").classList.toggle("idle", state !== "walking" && !view.pencil);
  byId("back").classList.toggle("primary", state === "dead");
  byId("pencil").setAttribute("aria-pressed", view.pencil);
  refill("hint", say(view.hint?.level < view.hint?.levels.length ? "moreHint" : "hint"));
}

/** Buttons for the far moves that no arrow makes, and for any move whose cell is not in the picture. */
function leapButtons() {
  const far = farCells();
  const keyless = beyondArrows();
  const cells = [...far, ...neighbours(here().cell)].filter((cell) => !drawn.has(cell) || keyless.includes(cell));
  return cells.map((cell) =>
    button(say("leap", { cell: address(cell), tile: tileAt(cell).label }), () => walkTo(cell), {
      class: keyless.includes(cell) ? "primary" : null,
      "data-cell": drawn.has(cell) ? null : address(cell),
    }),
  );
}

function latest() {
  const { failure, places } = game;
  const last = places.length - 1;
  if (failure)
    return [
      make("p", {}, told(failure.causes)),
      failure.cell !== null && !failure.dies && aboutTile(tileAt(failure.cell)),
    ];
  const undo = game.justErased && button(say("undo"), () => offerBack(game.erased[0]));
  if (!last) return [undo, paragraphs([say("tip"), ...book.instructions], "past")];
  const paid = BUDGETS.flatMap((counter) => {
    const cost = places[last - 1].counts[counter] - here().counts[counter];
    return cost ? [plainCause("paid", amounts(counter, cost, here().counts[counter]))] : [];
  });
  const earlier = eventsAt(last).length ? -1 : places.findLastIndex((_, at) => eventsAt(at).length);
  return [undo, make("p", {}, told([...eventsAt(last), ...paid])), earlier > 0 && entry(earlier)];
}

function hintShown() {
  if (!view.hint) return null;
  const { levels, level, rule, keep } = view.hint;
  // The newest level comes first, where a small screen shows it.
  const [newest, ...older] = levels
    .slice(0, level)
    .map((each) => each.join(" "))
    .reverse();
  return make(
    "div",
    { class: "hint" },
    make("p", {}, newest, " ", level === 2 && rule !== null && LEGEND.length > 0 && ruleLink(rule, say("seeRule"))),
    level === 3 && keep && button(say("beforeMistake"), () => cutTo(keep)),
    paragraphs(older),
  );
}

function things() {
  const carried = carriedIn(here().board.fluents).map((name) =>
    make("li", { class: "carried" }, tileNamed(name)?.label ?? name),
  );
  const counters = reasons.counters.map(({ label }, at) =>
    make("li", {}, make("b", {}, amount(at, here().counts[at])), " ", label),
  );
  return [counters, carried];
}

let wordsFor = "";

/** The author's words and the legend for the pages that lie open. */
function drawWords() {
  if (wordsFor === `${view.pages}`) return;
  wordsFor = `${view.pages}`;
  const pages = view.pages.map((page) => book.pages[page - book.firstPage]);
  refill(
    "words",
    view.pages.includes(pageOf(table.start)) && paragraphs(book.preface),
    pages.map(({ chapters, texts }) => [chapters.map((text) => make("h2", { dir: "auto" }, text)), paragraphs(texts)]),
    paragraphs(pages[0].localRules, "notice"),
  );
  byId("words").scrollTop = 0;
  const tiles = new Set([...drawn.keys()].map((cell) => book.cells[cell]));
  const atHand = LEGEND.map((each) => ({ ...each, tiles: each.tiles.filter((tile) => tiles.has(tile)) }));
  refill("at-hand", atHand.filter((each) => each.tiles.length).map(legendEntry));
}

// ---- The legend and the menu

const LEGEND = book.legend.flatMap(({ entries }) => entries);

function aboutTile(tile) {
  const text = LEGEND.find((each) => each.tiles.includes(book.tiles.indexOf(tile)))?.text;
  return text && make("p", { class: "past" }, say("prefixed", { cell: tile.label, text }));
}

function legendEntry({ tiles, text }) {
  const shown = tiles.map((index) => book.tiles[index]);
  const rules = [...new Set(shown.map(({ rule }) => rule))].filter((rule) => rule !== null);
  const numbers = rules.filter((rule) => typeof rule === "number").map((number) => say("ruleNumber", { number }));
  const names = make("b", {}, shown.map(({ label }) => label).join(", "));
  return make(
    "div",
    { class: `entry ${shown.length > 2 ? "several" : ""}`, "data-rules": JSON.stringify(rules) },
    make("span", {}, shown.map(face)),
    make("p", {}, shown.length <= 2 && names, " ", make("i", {}, numbers.join(", ")), make("br"), text),
  );
}

function showRules(rule = null) {
  const entries = [...byId("legend").querySelectorAll(".entry")];
  for (const each of entries) each.classList.toggle("chosen", JSON.parse(each.dataset.rules).includes(rule));
  byId("rules-dialog").showModal();
  byId("legend").querySelector(".chosen")?.scrollIntoView({ block: "center" });
}

function showMenu() {
  const entries = [...game.places.keys()].filter((at) => eventsAt(at).length).reverse();
  refill("journal", entries.length ? entries.map(entry) : paragraphs([say("nothing")], "past"));
  refill("erased", game.erased.map(erasedButton));
  byId("menu-dialog").showModal();
}

const figuresOf = ({ cells, crossed }) => ({ moves: cells.length - 1, cell: cells.at(-1), crosses: crossed.length });

function erasedButton(walk, at) {
  const label = [say("undo"), make("small", {}, say("erasedWalk", figuresOf(walk)))];
  return button(label, () => offerBack(walk), { id: at ? null : "undo" });
}

/** Bring an erased walk back, after a question if it lacks something of the reader's own. */
function offerBack(walk) {
  if (!isPartOf(written(), walk)) {
    return ask(say("swapQuestion", figuresOf(written())), say("undo"), () => bringBack(walk));
  }
  closeDialogs();
  bringBack(walk);
}

const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());

function ask(question, yes, action) {
  refill("question", question);
  refill("confirm", yes);
  byId("confirm").onclick = () => (closeDialogs(), action());
  byId("question-dialog").showModal();
}

refill("authors", book.authors.join(", "));
refill("about", paragraphs([book.authors.join(", "), ...book.preface]));
refill("colophon", paragraphs(book.colophon, "past"));
refill(
  "legend",
  paragraphs([...book.instructions, ...new Set(book.pages.flatMap(({ localRules }) => localRules))]),
  book.legend.map(({ heading, entries }) => [make("h3", {}, heading), entries.map(legendEntry)]),
);
refill(
  "links",
  (server?.links ?? []).map(([text, href]) => make("a", { href }, text)),
);
