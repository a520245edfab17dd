// The rules as a reader looks them up: how the book is bound, its local rules, and what each tile does.

const LEGEND = book.legend.flatMap(({ entries }) => entries);

const face = (tile) =>
  shape("svg", { viewBox: "-50 -50 100 100", class: "face", "aria-hidden": true }, emblem(tile, 90));
const entriesFor = (rule) =>
  [...byId("legend").querySelectorAll("[data-rules]")].filter((each) => JSON.parse(each.dataset.rules).includes(rule));

function ruleName(rule) {
  const title = book.ruleTitles[rule];
  if (typeof rule === "string") return title || rule;
  return say(title ? "ruleTitled" : "ruleNumber", { number: rule, title });
}

/** A link that opens the rules at this one, or null if they say nothing of it. */
function ruleLink(rule, text = ruleName(rule)) {
  const onclick = (event) => (event.preventDefault(), showRules(rule));
  return entriesFor(rule).length ? make("a", { href: "#", class: "rule", onclick }, text) : null;
}

function showRules(rule = null) {
  const chosen = entriesFor(rule);
  for (const each of byId("legend").children) each.classList.toggle("chosen", chosen.includes(each));
  byId("rules-dialog").showModal();
  chosen[0]?.scrollIntoView({ block: "center" });
}

const legendOf = (tile) => LEGEND.find((each) => each.tiles.includes(book.tiles.indexOf(tile)))?.text ?? "";

function aboutTile(tile) {
  return legendOf(tile) && make("p", { class: "past" }, say("prefixed", { cell: tile.label, text: legendOf(tile) }));
}

function legendEntry({ tiles, text }) {
  const shown = tiles.map((index) => book.tiles[index]);
  const isRow = shown.length > 2;
  const rules = [...new Set(shown.flatMap((tile) => tile.rules))];
  const numbers = rules.filter((rule) => typeof rule === "number").map((number) => say("ruleNumber", { number }));
  const names = make("b", {}, shown.map(({ label }) => label).join(", "));
  const figure = (tile) => make("figure", {}, face(tile), isRow && tile.nameWidth && tile.caption);
  return make(
    "div",
    { class: `entry ${isRow ? "several" : ""}`, "data-rules": JSON.stringify(rules) },
    make("span", {}, shown.map(figure)),
    make("p", {}, !isRow && names, " ", make("i", {}, numbers.join(", ")), make("br"), text),
  );
}

/** Such as "2–5 and 8–9", for page numbers in order. */
function pageRuns(pages) {
  const firsts = pages.filter((page) => !pages.includes(page - 1));
  const lasts = pages.filter((page) => !pages.includes(page + 1));
  return listed(firsts.map((first, at) => (first === lasts[at] ? `${first}` : `${first}–${lasts[at]}`)));
}

function localRuleEntries() {
  const uses = book.pages.flatMap(({ localRules }, at) => localRules.map((each) => [each, book.firstPage + at]));
  return [...new Map(uses.map(([each]) => [each.rule, each])).values()].map(({ rule, name, text }) => {
    const pages = pageRuns(uses.filter(([each]) => each.rule === rule).map(([, page]) => page));
    return make(
      "p",
      { "data-rules": JSON.stringify([rule]) },
      make("b", {}, say("onlyOn", { name, pages })),
      " ",
      text,
    );
  });
}

/** Two spreads in a row, with the board's own signs for what lies between their pages. */
function bindingDiagram() {
  const [WIDE, TOP, BOTTOM] = [200, 50, 170];
  const first = book.firstPage - (book.firstPage % 2) || 2;
  const left = (page) => (page - first) * WIDE;
  const sheet = (page) => [
    shape("rect", { x: left(page) + GAP / 2, y: TOP, width: WIDE - GAP, height: BOTTOM - TOP }),
    shape("text", { x: left(page) + WIDE / 2, y: 120 }, say("onePage", { number: page })),
  ];
  const seam = (page) => shape("path", { d: `M${left(page + 1)} ${TOP}V${BOTTOM}`, class: seamAfter(page) });
  const brace = (page, y, down) => [
    shape("path", { d: `M${left(page) + GAP} ${y}v${down}h${2 * (WIDE - GAP)}v${-down}`, class: "brace" }),
    shape("text", { x: left(page + 1), y: y + 2.8 * down + 9 }, pairFrom(page)),
  ];
  return shape(
    "svg",
    { id: "binding", viewBox: `-10 -10 ${4 * WIDE + 20} 240`, "aria-hidden": true },
    [0, 1, 2, 3].map((at) => sheet(first + at)),
    [-1, 0, 1, 2, 3].map((at) => seam(first + at)),
    [brace(first, TOP - 6, -10), brace(first + 2, TOP - 6, -10), brace(first + 1, BOTTOM + 6, 10)],
  );
}

refill(
  "legend",
  paragraphs(book.instructions),
  bindingDiagram(),
  paragraphs(["aboutSpine", "aboutEdge", "aboutSeams"].map((key) => say(key))),
  localRuleEntries(),
  book.legend.map(({ heading, entries }) => [make("h3", {}, heading), entries.map(legendEntry)]),
);
