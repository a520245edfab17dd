// The verdict, and the list of faults, fixes and warnings. Choosing one shows it on the board.

import { button, byId, closer, make, press, t } from "./dom.js";
import { fill } from "./fill.js";
import { openGenerator } from "./generating.js";
import { edit } from "./server.js";
import { showCell, showInPanel } from "./sight.js";
import { chosenFinding, currentAnalysis, look, onChange, pageOf, shownPages } from "./store.js";

const SIGNS = { unique: "✓", several: "Y", none: "✕", undecided: "?", incomplete: "…", draft: "?", checking: "" };

export const applyFix = ({ analysis, index }) => edit("apply-fix", { analysis, finding: index });

export const previewing = () => chosenFinding()?.kind === "fix";

/** Show a finding on the board, at one of its cells, and in the list. */
export function openFinding(choice, cell) {
  look({ finding: choice, cursor: null, corner: null, hardStep: null, tab: "check" });
  const entry = byId("findings").querySelector(`[data-index="${choice.index}"]`);
  entry?.closest("details")?.setAttribute("open", "");
  showInPanel(entry);
  showCell(cell);
}

const tabs = byId("tabs").querySelectorAll("button");
for (const each of tabs) each.onclick = () => look({ tab: each.dataset.tab });

onChange(({ view }) => {
  const analysis = currentAnalysis();
  press(tabs, "tab", view.tab);
  for (const { dataset } of tabs) byId(`${dataset.tab}-panel`).hidden = view.tab !== dataset.tab;
  const found = analysis?.findings ?? [];
  byId("count").textContent = faults(found).length + found.filter(({ kind }) => kind === "warning").length || "";
  showVerdict(analysis);
  fill(
    byId("findings"),
    [analysis?.name, analysis?.stage, analysis?.findings.length, analysis?.curve?.text],
    () => analysis && lists(analysis),
  );
  press(byId("findings").querySelectorAll("[data-index]"), "index", chosenFinding() && String(view.finding.index));
  const text = chosenFinding() && [chosenFinding().text, ...chosenFinding().details.slice(-1)].join("\n");
  fill(byId("chosen"), [text], () => text && [make("span", {}, text), closer(() => look({ finding: null }))]);
});

function showVerdict(analysis) {
  const verdict = analysis?.verdict;
  const word = verdict?.word ?? "checking";
  const doubtful = word === "unique" && !verdict.ok;
  Object.assign(byId("verdict").dataset, { verdict: word, tone: doubtful ? "several" : word });
  const take = () => edit("take-route", { analysis: analysis.name });
  fill(byId("verdict"), [verdict && analysis.name, word, verdict?.ok, verdict?.details], () => [
    make("b.badge", { "aria-hidden": true }, doubtful ? "!" : SIGNS[word]),
    make("h2", {}, t(word)),
    verdict?.details.length > 0 && make("p", {}, verdict.details.join(" ")),
    word === "unique" && verdict.intended !== "confirmed" && button(t("takeRoute"), take),
    word === "draft" && button(t("fillDraft"), openGenerator),
  ]);
}

function lists({ name, stage, findings, verdict, curve }) {
  const all = findings.map((finding, index) => ({ ...finding, choice: { analysis: name, index } }));
  const section = (heading, members, entry, shown) => {
    const list = (some) => make("ul.findings", {}, some.map(entry));
    const rest = members.slice(shown);
    const summary = make("summary", { "data-name": `more ${heading}` }, t("more", { count: rest.length }));
    const more = rest.length > 0 && make("details.more", {}, summary, list(rest));
    const first = make(`section.${heading}`, {}, make("h2", {}, t(heading)), list(members.slice(0, shown)));
    return members.length > 0 && [first, more];
  };
  const of = (...kinds) => all.filter(({ kind }) => kinds.includes(kind));
  return [
    section("faults", faults(all), fault, 4),
    section("fixes", of("fix"), fix, 1),
    section("warnings", of("warning"), fault, 6),
    curve && make("p.difficulty", {}, curve.text),
    stage === "done" && verdict.ok && all.length === 0 && make("p.note", {}, t("allWell")),
    of("note").map(({ text }) => make("p.note", {}, text)),
    (stage === "fixes" || stage === "warnings") && make("p.busy", {}, t(`${stage}Stage`)),
  ];
}

/** How far the walker gets is worth a line only until the obstacles are known. */
export function faults(findings) {
  const causes = findings.filter(({ kind }) => ["flaw", "fork", "obstacle", "route"].includes(kind));
  return causes.length ? causes : findings.filter(({ kind }) => kind === "reach");
}

/** Choosing a finding again goes on to its next cell that is out of sight, or else puts it away. */
function show(finding, properties = {}) {
  const onclick = ({ currentTarget }) => {
    const again = currentTarget.getAttribute("aria-pressed") === "true";
    const elsewhere = finding.cells.find((cell) => pageOf(cell) > shownPages().at(-1));
    if (again && !elsewhere) return look({ finding: null });
    openFinding(finding.choice, again ? elsewhere : finding.cells[0]);
  };
  return { onclick, "data-index": finding.choice.index, "data-name": `show ${finding.choice.index}`, ...properties };
}

function fault(finding) {
  const place =
    finding.cells[0] && !finding.text.includes(finding.cells[0]) && make("span.address", {}, finding.cells[0]);
  return make(
    "li",
    {},
    make("button.finding", show(finding, { "data-kind": finding.kind }), place, make("span", {}, finding.text)),
  );
}

function fix(finding) {
  const apply = make(
    "button.primary",
    { onclick: () => applyFix(finding.choice), "data-name": `apply ${finding.choice.index}` },
    t("apply"),
  );
  return make(
    "li.fix",
    {},
    make(
      "ul",
      {},
      finding.text.split("\n").map((line) => make("li", {}, line)),
    ),
    make("div.buttons", {}, make("button", show(finding), t("preview")), apply),
    balance(finding),
  );
}

/** Its last line says what the fix gives up, so that one is never folded away. */
function balance({ details, choice }) {
  if (details.length < 2) return details.map((line) => make("p.help", {}, line));
  const summary = make("summary", { "data-name": `balance ${choice.index}` }, details.at(-1));
  const folded = details.slice(0, -1).map((line) => make("p.help", {}, line));
  return make("details.more", {}, summary, folded);
}
