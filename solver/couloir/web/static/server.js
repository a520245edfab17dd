// Talking to the server. Edits wait in an outbox and go one at a time, so that none is lost or overtaken.

import { complain, setup, t } from "./dom.js";
import { recall, remember, store, update } from "./store.js";

const RETRY_MILLISECONDS = 700;

class Refusal extends Error {}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const fresh = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export async function request(path, body, { session = setup.session, query = {} } = {}) {
  const headers = {
    "X-Couloir": "1",
    "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json",
  };
  const options =
    body === undefined ? {} : { method: "POST", headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  const address = `/api/${session}/${path}?${new URLSearchParams({ lang: setup.language, ...query })}`;
  const response = await fetch(address, options).catch(() => Promise.reject(new Error(t("noAnswer"))));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  throw Object.assign(new Refusal(error), { status: response.status });
}

export const ask = async (...details) => (await request(...details)).json();

// ---- State

let vocabularyFor = null;

async function accept(state) {
  const known = store.state;
  if (known && state.key !== known.key) {
    location.reload(); // the port now serves another book, which must not get this one's edits
    return new Promise(() => {});
  }
  if (known?.epoch === state.epoch && known.stamp > state.stamp) return;
  store.state = state;
  if (state.rules && state.rules !== vocabularyFor) {
    store.vocabulary = await ask("vocabulary");
    vocabularyFor = state.rules;
  }
  store.vocabulary ??= { groups: [], packs: [], readings: [], localRules: [], parameters: [] };
}

export async function connect(onFirstState) {
  await accept(await ask("state"));
  onFirstState();
  outbox = recall("outbox") ?? [];
  send();
}

/** Follow the server's news for as long as the page lives. */
export async function listen() {
  for (;;) {
    try {
      const { epoch, stamp } = store.state;
      const state = await ask("state", undefined, { query: store.offline ? {} : { epoch, stamp } });
      if (state.epoch) await accept(state);
      if (state.epoch || store.offline) update({ offline: false });
    } catch {
      update({ offline: true });
      await pause(RETRY_MILLISECONDS);
    }
    // A browser has only a few connections to a server, so a tab that nobody sees gives its own up.
    while (document.hidden) await pause(200);
  }
}

// ---- Edits

let outbox = [];
let sending = null;

export function edit(change, fields = {}) {
  const last = outbox.length > 1 && outbox.at(-1);
  if (last && fields.stroke && last.stroke === fields.stroke) last.cells.push(...fields.cells);
  else outbox.push({ change, ...fields, receipt: fresh(), key: store.state.key });
  send();
}

/** Resolves when the server has every edit. */
export const settled = () => sending ?? Promise.resolve();

function send() {
  remember("outbox", outbox);
  update({ waiting: outbox.length });
  if (outbox.length) sending ??= deliver();
}

async function deliver() {
  while (outbox.length) {
    try {
      const answer = await ask("edit", outbox[0]);
      await accept(answer);
      store.changed = answer.changed; // for changes.js to show
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 404) {
        update({ offline: true });
        await pause(RETRY_MILLISECONDS);
        continue;
      }
      if (error.status !== 409) complain(error); // a changed file has its own banner
    }
    outbox.shift();
    remember("outbox", outbox);
    update({ waiting: outbox.length, offline: false });
  }
  sending = null;
}

/** For questions of which only the newest matters: one is under way at a time, and repeats are not sent. */
export function latest(path, onAnswer, onError = complain) {
  let [wanted, asked, busy] = [null, null, false];
  return async (body) => {
    wanted = JSON.stringify(body);
    if (busy) return;
    busy = true;
    while (asked !== wanted) {
      asked = wanted;
      try {
        onAnswer(await ask(path, JSON.parse(asked)));
      } catch (error) {
        if (!(error instanceof Refusal)) {
          asked = null; // to be asked again when the server is back
          break;
        }
        if (asked === wanted) onError(error);
      }
    }
    busy = false;
  };
}
