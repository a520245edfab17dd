// Hints, each of which gives away a little more than the last. A step starts them afresh.

import { button, byId, complain, make, t } from "./dom.js";
import { fill } from "./fill.js";
import { keepOnly } from "./play.js";
import { ask } from "./server.js";
import { look, onChange, store, update } from "./store.js";

const LEVELS = 3;

let given = null; // { about, level, thinking, ...the server's answer }

const situation = () => `${store.state.analysis.name} ${store.game?.walk}`;
const current = () => (given?.about === situation() ? given : { level: 0 });

export const hintedCell = () => (current().cell ? [current().cell] : []);

async function askForMore() {
  const before = { ...current(), about: situation() };
  if (before.thinking) return;
  const level = before.level + 1;
  const pending = (given = { ...before, thinking: true });
  update();
  const answer = await ask("hint", { walk: store.game.walk, level }).catch((error) => complain(error));
  if (given !== pending) return;
  given = answer ? { ...answer, about: before.about, level } : before;
  look(current().page ? { page: current().page } : {});
}

onChange(({ view, game }) => {
  if (view.mode !== "play") return;
  const { level, text, page, keep, thinking } = current();
  const offered = Boolean(game?.walk) && game.outcome !== "won";
  const more = level < LEVELS && (level === 0 || page);
  fill(
    byId("hints"),
    [offered, level, text, thinking],
    () =>
      offered && [
        make("h2", {}, t("hints")),
        text && make("p.hint", {}, text),
        more &&
          make("button", { onclick: askForMore, "data-name": "hint" }, t(thinking ? "thinking" : `hint${level + 1}`)),
        keep > 0 && button(t("beforeMistake"), () => keepOnly(keep)),
      ],
  );
});
