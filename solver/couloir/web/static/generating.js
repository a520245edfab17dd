// The dialog in which the generator fills the ? cells. Closing it stops the work, and leaves the book as it was.

import { byId, t, toast } from "./dom.js";
import { ask, pause } from "./request.js";
import { settled } from "./server.js";
import { look, store } from "./store.js";

const LOOK_MILLISECONDS = 400;

const [dialog, news] = [byId("generate-dialog"), byId("generator-news")];
const form = dialog.querySelector("form");

let running = false;

export function openGenerator() {
  tell("");
  dialog.showModal();
}

/** The address of a new book says so, once, if the generator is to fill it. */
export function openGeneratorIfAsked() {
  const address = new URL(location);
  if (!address.searchParams.has("generate")) return;
  address.searchParams.delete("generate");
  history.replaceState(null, "", address);
  openGenerator();
}

function tell(text, look = "") {
  news.textContent = text;
  news.className = look;
}

form.onsubmit = async (event) => {
  event.preventDefault();
  const { seed, gradual, ...words } = Object.fromEntries(new FormData(form));
  running = form.start.disabled = true;
  tell(t("generating"), "busy");
  try {
    await settled();
    follow();
    const choices = { ...words, seed: Number(seed), gradual: Boolean(gradual) };
    const { notes } = await ask("generate", { ...choices, version: store.state.version });
    dialog.close();
    look({ tab: "check" });
    toast([t("filled"), ...notes].join("\n"), { lasting: notes.length > 1 });
  } catch (error) {
    tell(error.message, "fault");
  }
  running = form.start.disabled = false;
};

/** A server that is down is told of by the request that started the work. */
async function follow() {
  while (running) {
    await pause(LOOK_MILLISECONDS);
    const answer = running && (await ask("generator", { stop: !dialog.open }).catch(() => null));
    if (running && answer?.progress) tell(`${t("generating")} ${answer.progress}`, "busy");
  }
}
