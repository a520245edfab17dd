// Play mode. The tab keeps the walk; the server judges each step and says what it did.

import { button, byId, complain, icon, make, picture, t } from "./dom.js";
import { fill } from "./fill.js";
import { ask } from "./server.js";
import { look, onChange, pageOf, recall, remember, store, tileNamed } from "./store.js";
import { chain } from "./why.js";

const SQUARE = ["up", "left", "right", "down"];
const HEXAGON = ["up-left", "up-right", "left", "right", "down-left", "down-right"];
const SIGNS = { walking: "→", won: "✓", dead: "✕", refused: "!", cannotPlay: "…", thinking: "" };

let steps = Promise.resolve(); // keys may be pressed faster than the server answers
let startedFor = null;

function queue(question) {
  steps = steps.then(async () => {
    const body = question(store.game);
    if (!body) return;
    try {
      const game = await ask("step", body);
      store.game = game;
      remember("walk", game.walk);
      look({ page: pageOf(game.fatal ?? game.walk.at(-1)) });
    } catch (error) {
      if (error.status !== 422) return complain(error);
      store.game = { outcome: "cannotPlay", causes: [{ text: error.message, cells: [] }] };
      look({});
    }
  });
}

const alive = (game) => game?.outcome === "walking" || game?.outcome === "refused";

/** `toward` gives the direction when the step's turn has come. */
export const walk = ({ to, toward }) => queue((game) => alive(game) && { walk: game.walk, to, toward: toward?.() });

export const keepOnly = (cells) => queue((game) => game?.walk && { walk: game.walk.slice(0, cells) });

export const stepBack = () => queue((game) => game?.walk && { walk: game.fatal ? game.walk : game.walk.slice(0, -1) });

/** What to draw over the reader's pages. `hinted` are the cells that a hint points at. */
export function readerPicture(hinted) {
  const { walk = [], removed = [], hit = [], fatal, causes = [] } = store.game ?? {};
  const blamed = fatal
    ? causes.flatMap((cause) => cause.cells).filter((cell) => cell !== fatal && cell !== walk.at(-1))
    : [];
  return { walk, removed, hit, fatal: fatal ? [fatal] : [], lit: [...new Set([...blamed, ...hinted])] };
}

onChange(({ state, view, vocabulary, game }) => {
  if (view.mode !== "play") return void (startedFor = null);
  if (startedFor !== state.analysis.name) {
    startedFor = state.analysis.name;
    queue((known) => ({ walk: known?.walk ?? recall("walk") ?? [] }));
  }
  byId("standing").dataset.tone = game?.outcome ?? "checking";
  fill(byId("standing"), [game, view.page], () => standing(game));
  byId("pad").className = vocabulary.hexagonal ? "hexagonal" : "";
  fill(byId("pad"), vocabulary.hexagonal ?? false, () => (vocabulary.hexagonal ? HEXAGON : SQUARE).map(arrow));
  for (const each of byId("pad").children) each.disabled = !alive(game);
  fill(byId("controls"), [game?.leaps, game?.outcome, game?.walk?.length > 1], () => game?.walk && controls(game));
  fill(byId("inventory"), [game?.carried, game?.counters], () => game?.walk && inventory(game));
  fill(byId("journal"), game?.journal ?? [], () => game?.journal?.length > 0 && journal(game.journal));
});

function standing(game) {
  const outcome = game?.outcome ?? "thinking";
  return [
    make("b.badge", { "aria-hidden": true }, SIGNS[outcome]),
    make(
      "div",
      {},
      make("h2", {}, t(outcome, { cell: game?.fatal ?? game?.walk?.at(-1) })),
      game?.causes.length
        ? chain(game.causes)
        : game?.walk && make("p", {}, t("moves", { count: game.walk.length - 1 })),
    ),
  ];
}

function arrow(direction) {
  const onclick = () => walk({ toward: () => direction });
  return make("button", { onclick, "data-toward": direction, "aria-label": t(direction) }, icon("arrow"));
}

function controls(game) {
  const back = button(t("takeBack"), stepBack, game.fatal ? "button.primary" : "button");
  const restart = button(t("restart"), () => keepOnly(0));
  back.disabled = restart.disabled = game.walk.length < 2 && !game.fatal;
  const leaps = alive(game)
    ? game.leaps.map(({ cell, text }) => button(text, () => walk({ to: cell }), "button.primary"))
    : [];
  return [leaps, back, restart];
}

function inventory({ carried, counters }) {
  const thing = ({ name, label }) => make("li", {}, tileNamed(name) && picture(tileNamed(name).icon), label);
  const counter = ({ label, value }) => make("li", {}, make("b", {}, value), label);
  const entries = [...carried.map(thing), ...counters.map(counter)];
  return [
    make("h2", {}, t("carrying")),
    entries.length ? make("ul.things", {}, entries) : make("p.help", {}, t("nothing")),
  ];
}

const journal = (lines) => [
  make("h2", {}, t("journal")),
  make(
    "ul.journal",
    {},
    lines.toReversed().map((line) => make("li", {}, line)),
  ),
];
