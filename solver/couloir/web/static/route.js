// The Route tool. Picking a cell that is on the route already changes nothing, and offers to end there or to go back.

import { button, t } from "./dom.js";
import { editDrawn } from "./marking.js";
import { outbox } from "./outbox.js";
import { edit } from "./server.js";
import { look, store } from "./store.js";

let picked = null; // a cell of the route that was picked, and from which a drag may yet start

/** The route as it is drawn, with its gaps spelled out if they can be. */
const drawn = () => store.state.analysis.intended ?? store.state.book.route;

export function pickForRoute(cell, stroke) {
  // While edits wait, only they say for sure what the route holds.
  const waiting = outbox.filter(({ change }) => change.endsWith("-route"));
  const known = waiting.every(({ cells }) => cells) ? [...drawn(), ...waiting.flatMap(({ cells }) => cells)] : [];
  picked = known.includes(cell) ? cell : null;
  if (!picked) extend([cell], stroke);
  look({ cursor: cell, finding: null });
}

export function drawRouteTo(cell, stroke) {
  extend(picked ? [picked, cell] : [cell], stroke);
  picked = null;
}

const extend = (cells, stroke) => editDrawn("extend-route", { cells, stroke, retracts: true });

/** What the buttons depend on; or null if there is no route yet. */
export function routeChoices() {
  const { cursor } = store.view;
  if (!store.state.book.route.length) return null;
  return { cell: cursor === picked && cursor !== drawn().at(-1) && drawn().includes(cursor) && cursor };
}

export function routeButtons({ cell }) {
  if (!cell) return [button(t("stepBack"), () => edit("cut-route")), button(t("clearRoute"), () => edit("clear-route"))];
  return [
    button(t("cutRoute", { cell }), () => edit("cut-route", { cell, after: namedBefore(cell) })),
    button(t("returnTo", { cell }), () => edit("extend-route", { cells: [cell] })),
  ];
}

/** How many of the route's named cells come before its last visit to this one, if that visit lies in a gap. */
function namedBefore(cell) {
  const named = store.state.book.route;
  let count = 0;
  for (const each of drawn().slice(0, drawn().lastIndexOf(cell))) if (each === named[count]) count++;
  return named[count] === cell ? null : count;
}
