// The whole book in small, a spread at a time, with a sign wherever there is something to look at.

import { showDifficulty, showsDifficulty } from "./difficulty.js";
import { byId, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { faults, openFinding, previewing } from "./findings.js";
import {
  chosenFinding,
  currentAnalysis,
  currentPage,
  look,
  onChange,
  onePage,
  pageOf,
  pagesName,
  placeOf,
  shownPages,
  spreadOf,
  store,
} from "./store.js";

const strip = byId("strip");
const GROUNDS = { s: "#ffffff", d: "#efb9ae", b: "#8a857f" };
const TRAIL = "#26211f";
const SIGNS = { flaw: "!", obstacle: "!", route: "!", reach: "!", fork: "Y", warning: "?", fix: "+" };
const SIGN_NAMES = { "!": "signFault", Y: "signFork", "?": "signWarning", "+": "withFix" };
const MAP_PIXELS = 28; // in height
const LABEL_PIXELS = 46;
const MOST_SPREADS_OF_A_WARNING = 2;

let letters = null; // the last statuses that were known, so that the strip does not blink at each edit
let curve = null; // likewise
let painted = "";

export function turn(by) {
  const { first, last } = store.state.book;
  const page = by > 0 ? shownPages().at(-1) + 1 : shownPages()[0] - 1;
  if (page >= first && page <= last) look({ page });
}

byId("previous").onclick = () => turn(-1);
byId("next").onclick = () => turn(1);

const pageNumber = byId("page-number");
pageNumber.onchange = () => {
  const { first, last } = store.state.book;
  if (pageNumber.value) look({ page: Math.min(Math.max(Math.round(pageNumber.value), first), last) });
};
pageNumber.onfocus = () => pageNumber.select();
pageNumber.onblur = () => (pageNumber.value = currentPage());
pageNumber.onkeydown = (event) => {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.preventDefault();
  if (event.key === "Escape") pageNumber.value = currentPage();
  byId("board").focus({ preventScroll: true }); // the keys are the book's again
};

onChange(({ state, view }) => {
  const { first, last, rows, columns, route } = state.book;
  fill(strip, [first, last, rows, columns], () => {
    [letters, curve, painted] = [null, null, ""];
    requestAnimationFrame(fit);
    return spreads().map(thumbnail);
  });
  letters = state.analysis.letters ?? letters;
  const found = view.route === "found" && state.analysis.verdict?.route;
  paint(letters, found || (view.route === "mine" ? (state.analysis.intended ?? route) : []));
  mark(signed(), bars());
  byId("previous").disabled = shownPages()[0] === first;
  byId("next").disabled = shownPages().at(-1) === last;
  Object.assign(pageNumber, { min: first, max: last });
  if (document.activeElement !== pageNumber) pageNumber.value = currentPage();
});

new ResizeObserver(fit).observe(strip);

/** A long book is squeezed to fit, with as many page numbers as there is room for. */
function fit() {
  strip.classList.remove("squeezed");
  if (strip.scrollWidth <= strip.clientWidth) return;
  strip.classList.add("squeezed");
  const every = Math.ceil((LABEL_PIXELS * strip.children.length) / strip.clientWidth / 5) * 5;
  for (const each of strip.children) each.classList.toggle("numbered", (each.pages[0] >> 1) % every === 0);
}

function spreads() {
  const { first, last } = store.state.book;
  const found = [];
  for (let page = first; page <= last; page = found.at(-1).at(-1) + 1) found.push(spreadOf(page));
  return found;
}

function thumbnail(pages, index) {
  const { rows, columns } = store.state.book;
  const map = make("img", { alt: "", draggable: false, width: (MAP_PIXELS * pages.length * columns.length) / rows });
  return make(
    "button",
    { onclick: ({ target }) => open(pages, target, currentAnalysis()?.curve?.bars[index]), pages },
    map,
    make("span", {}, pages.join("–")),
    make("i", {}, pages[0]),
    make("u.effort"),
    make("b.sign"),
  );
}

/** Each spread's difficulty. After an edit the old curve stays, paler, for as long as a new one may come. */
function bars() {
  const analysis = currentAnalysis();
  const coming = ["board", "verdict", "warnings", undefined].includes(analysis?.stage);
  curve = analysis?.curve ?? (coming ? curve : null);
  strip.classList.toggle("stale", !analysis?.curve);
  return curve?.bars ?? [];
}

/** The findings that have signs, the gravest first. */
function signed() {
  if (previewing()) return [chosenFinding()];
  const findings = currentAnalysis()?.findings ?? [];
  return [...faults(findings), ...findings.filter(({ kind }) => kind === "warning")];
}

/** The cells at which a finding has signs. A note that is about the whole book has none, or they would be everywhere. */
function signedCells({ kind, cells }) {
  const spreads = new Set(cells.map((cell) => pageOf(cell) >> 1));
  return kind === "warning" && spreads.size > MOST_SPREADS_OF_A_WARNING ? [] : cells;
}

/**
 * Turn to a spread. Its sign opens its finding, or its next one, and its bar says why it is as hard as it is.
 * With no tool in hand, so does the rest of it: the bar answers if there is one, since the book then has no fault.
 */
function open(pages, target, bar) {
  const inspecting = store.view.tool === "inspect";
  const onSign = target.matches(".sign");
  const page = onePage() && currentPage() === pages[0] ? pages.at(-1) : pages[0];
  if (bar && !onSign && (target.matches(".effort") || (inspecting && !previewing())))
    return showDifficulty(bar.hardest && !pages.includes(currentPage()) ? pageOf(bar.hardest) : page);
  const cellHere = (finding) => signedCells(finding).find((cell) => pages.includes(pageOf(cell)));
  const here = onSign || inspecting ? signed().filter(cellHere) : [];
  const arrived = pages.includes(currentPage());
  const finding = here[arrived ? (here.indexOf(chosenFinding()) + 1) % here.length : 0];
  if (!finding) return look({ page });
  const { name, findings } = currentAnalysis();
  openFinding({ analysis: name, index: findings.indexOf(finding) }, cellHere(finding));
}

function paint(statuses, trail) {
  const signature = `${statuses} ${trail}`;
  if (signature === painted) return;
  painted = signature;
  const { first, rows, columns } = store.state.book;
  const walked = new Set(trail.map(placeOf).map((place) => place && place.x * rows + place.y));
  for (const { pages, firstChild: map } of strip.children) {
    const start = (pages[0] - first) * columns.length * rows;
    const numbers = Array.from({ length: pages.length * columns.length * rows }, (_, index) => start + index);
    const colours = numbers.map((number) => (walked.has(number) ? TRAIL : GROUNDS[statuses?.[number] ?? "s"]));
    if (map.colours === colours.join("")) continue;
    map.colours = colours.join("");
    map.src = image(colours, rows);
  }
}

/** One pixel for each cell. A browser gives each canvas a layer of its own, so hundreds of them would be slow. */
function image(colours, rows) {
  const canvas = make("canvas", { width: colours.length / rows, height: rows });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  colours.forEach((colour, index) => {
    pen.fillStyle = colour;
    pen.fillRect(Math.floor(index / rows), index % rows, 1, 1);
  });
  return canvas.toDataURL();
}

function mark(findings, efforts) {
  const signs = new Map();
  for (const finding of findings.toReversed()) {
    const sign = SIGNS[finding.kind];
    if (sign) for (const cell of signedCells(finding)) signs.set(pageOf(cell) >> 1, sign);
  }
  showKey(new Set(signs.values()), new Set(efforts.map(({ remark }) => remark)));
  for (const [index, each] of [...strip.children].entries()) {
    const sign = signs.get(each.pages[0] >> 1) ?? "";
    const here = each.pages.includes(currentPage());
    const { height = 0, remark = "", text } = efforts[index] ?? {};
    const shown = [sign, here, height, text].join();
    if (each.shown === shown) continue;
    each.shown = shown;
    each.lastChild.textContent = each.dataset.sign = sign;
    each.tabIndex = here ? 0 : -1;
    each.style.setProperty("--effort", height);
    each.dataset.remark = remark;
    each.setAttribute("aria-current", here && "page");
    each.setAttribute("aria-label", sign ? t("faultsHere", { pages: pagesName(each.pages) }) : pagesName(each.pages));
    each.title = [each.getAttribute("aria-label"), text].filter(Boolean).join(", ");
  }
}

/** The key has only what the strip shows. Its first entry is also the way to the difficulty without a pointer. */
function showKey(signs, remarks) {
  const shown = showsDifficulty();
  const onclick = () => (shown ? look({ hardStep: null }) : showDifficulty(currentPage()));
  const toggle = { onclick, title: t("difficultyTip"), "aria-pressed": shown, "data-name": "difficulty" };
  const bar = (remark) => make("span", { "data-remark": remark }, make("u.effort"), t(remark));
  const sign = (sign) => make("span", { "data-sign": sign }, make("b.sign", {}, sign), t(SIGN_NAMES[sign]));
  fill(byId("strip-key"), [[...signs], [...remarks], shown], () => [
    remarks.size > 0 && make("button", toggle, make("u.effort"), t("difficulty")),
    ["dull", "spike"].filter((remark) => remarks.has(remark)).map(bar),
    Object.keys(SIGN_NAMES).filter(signs.has, signs).map(sign),
  ]);
}
