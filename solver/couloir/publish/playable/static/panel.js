// The words round the picture: how the walk stands, what has happened, the hint, and the author's text.

const RECENT_MOVES = 3; // for which an event stays in the news; the menu has them all

/** Each sentence once. One that only adds a clause to another is joined to it. */
function withoutRepeats(causes) {
  const distinct = causes.filter(({ text }, at) => causes.findIndex((other) => other.text === text) === at);
  const addsTo = (base, cause) => cause.text.startsWith(`${base.text},`);
  const bases = distinct.filter((cause) => !distinct.some((base) => addsTo(base, cause)));
  return bases.map((base) => {
    const clauses = distinct.filter((cause) => addsTo(base, cause)).map(({ text }) => text.slice(base.text.length));
    return { ...base, text: base.text + clauses.join("") };
  });
}

/** Causes in a row. A rule is named once for each run of its causes. */
function told(causes) {
  return withoutRepeats(causes).map(({ text, rule }, at, all) => {
    const isNamed = rule !== null && rule !== all[at + 1]?.rule;
    return [capitalised(text).replace(/\.$/, ""), isNamed && [" (", ruleLink(rule) ?? ruleName(rule), ")"], ". "];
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
  refill("leaps", state === "walking" && !view.tool && view.pages.includes(pageOf(here().cell)) && leapButtons());
  refill(
    "told",
    paragraphs(game.notice, "notice"),
    view.tool === "pencil" && paragraphs([say("pencilTip")], "notice"),
    hintShown(),
    view.tool === "inspect" ? inspected(view.cursor) : latest(),
  );
  byId("news").scrollTop = 0;
  refill("things", things());

  const [first, last] = [view.pages[0], view.pages.at(-1)];
  const isAway = !view.pages.includes(pageOf(here().cell)) && !view.pages.includes(pageOf(failure?.cell ?? NaN));
  refill("pages", first === last ? say("onePage", { number: first }) : say("twoPages", { first, last }));
  byId("zoom").disabled = spreadOf(view.page).length === 1;
  refill("zoom-to", !byId("zoom").disabled && say(first === last ? "seeSpread" : "seePage"));
  refill("find", isAway && say("findWalker", { cell: address(here().cell) }));
  byId("find").hidden = !isAway;
  byId("previous").disabled = first === book.firstPage;
  byId("next").disabled = last === LAST_PAGE;

  byId("pad").classList.toggle("idle", state !== "walking" && !view.tool);
  byId("back").classList.toggle("primary", state === "dead");
  for (const tool of ["pencil", "inspect"]) byId(tool).setAttribute("aria-pressed", view.tool === tool);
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
  if (!last) return [undo, paragraphs([`${say("tip")} ${say("inspectOffer")}`, ...book.instructions], "past")];
  const paid = BUDGETS.flatMap((counter) => {
    const cost = places[last - 1].counts[counter] - here().counts[counter];
    return cost ? [plainCause("paid", amounts(counter, cost, here().counts[counter]))] : [];
  });
  const news = make("p", {}, told([...eventsAt(last), ...paid]));
  if (standing() === "won") return [undo, news];
  const earlier = eventsAt(last).length ? -1 : places.findLastIndex((_, at) => eventsAt(at).length);
  const isRecent = earlier > 0 && last - earlier <= RECENT_MOVES;
  const jump = landings().length > 0 && paragraphs([say("leapTip")], "notice");
  return [undo, jump, news, !isGone(here().cell) && aboutTile(tileAt(here().cell)), isRecent && entry(earlier)];
}

const isGone = (cell) => removedIn(here().board.fluents).includes(cell);

/** What the rules say of a cell's tile. Whether the cell is safe is for the reader to work out. */
function inspected(cell) {
  const tile = tileAt(cell);
  const name = make("b", {}, say("prefixed", { cell: address(cell), text: tile.label }));
  const sentences = isGone(cell) ? [say("gone"), legendOf(tile)] : [legendOf(tile), legendOf(tile) && say("mayChange")];
  const about = make("div", { class: "entry" }, face(tile), make("p", {}, name, ". ", sentences.join(" ")));
  const tip = paragraphs([say("inspectTip")], "notice");
  return cell === here().cell ? [tip, about] : [about, tip];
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
    make("p", {}, newest, " ", level === 2 && rule !== null && ruleLink(rule, say("seeRule"))),
    level === 3 && keep && button(say("beforeMistake"), () => cutTo(keep)),
    paragraphs(older),
  );
}

function things() {
  const carried = carriedIn(here().board.fluents).map((name) =>
    make("li", { class: "carried" }, tileNamed(name)?.label ?? name),
  );
  // The label comes first, so that it need not agree with the number.
  const counters = reasons.counters.map(({ label }, at) =>
    make(
      "li",
      {},
      say("prefixed", { cell: capitalised(label), text: "" }),
      make("b", {}, amount(at, here().counts[at])),
    ),
  );
  return [counters, carried];
}

let wordsFor = "";

/** The local rules and the author's words for the pages that lie open. */
function pageWords() {
  const pages = view.pages.map((page) => book.pages[page - book.firstPage]);
  const localRules = pages[0].localRules.map(({ name, text }) => `${name}. ${text}`);
  return [
    paragraphs(localRules, "notice"),
    view.pages.includes(pageOf(table.start)) && paragraphs(book.preface),
    pages.map(({ chapters, texts }) => [chapters.map((text) => make("h2", { dir: "auto" }, text)), paragraphs(texts)]),
  ];
}

/** The words get all the room that the picture can spare. If that is too little, a button opens them in full. */
function fitWords() {
  const words = byId("words");
  words.style.setProperty("--spare", `${byId("board").parentNode.offsetHeight - wantedHeight() - 8}px`);
  words.parentNode.classList.remove("cut"); // to measure them without the button
  words.parentNode.classList.toggle("cut", words.scrollHeight > words.clientHeight + 2);
}

function showWords() {
  refill("whole-words", pageWords());
  byId("words-dialog").showModal();
}

/** The words, and the legend for the tiles in sight. */
function drawWords() {
  if (wordsFor === `${view.pages}`) return;
  wordsFor = `${view.pages}`;
  refill("words", pageWords());
  const tiles = new Set([...drawn.keys()].map((cell) => book.cells[cell]));
  const atHand = LEGEND.map((each) => ({ ...each, tiles: each.tiles.filter((tile) => tiles.has(tile)) }));
  refill("at-hand", atHand.filter((each) => each.tiles.length).map(legendEntry));
}

// ---- The menu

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

const byline = [book.subtitle, book.authors.join(", ")].filter(Boolean).join(" · ");
refill("authors", byline);
refill("about", paragraphs([byline, ...book.blurb, ...book.preface]));
refill("colophon", paragraphs(book.colophon, "past"));
refill(
  "links",
  (server?.links ?? []).map(([text, href]) => make("a", { href }, text)),
);
