// Talking to the server. Edits wait in an outbox and go one at a time, so that none is lost or overtaken.

import { complain, t, toast, withdraw } from "./dom.js";
import { inherit, keep, outbox, tab } from "./outbox.js";
import { agrees } from "./question.js";
import { Refusal, ask, pause } from "./request.js";
import { store, update, widestKey } from "./store.js";
import { discardText, keepText, recallTexts } from "./texts.js";
import { carriedOver, carryOver, described } from "./versions.js";

const RETRY_MILLISECONDS = 700;

export const fresh = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// ---- State

let vocabularyFor = null;

async function accept(state) {
  const known = store.state;
  if (known && !state.keys.includes(widestKey())) {
    update({ offline: !store.stored });
    location.reload(); // the port now serves another book, which must not get this one's edits
    return new Promise(() => {});
  }
  if (known?.epoch === state.epoch && known.stamp > state.stamp) return;
  for (const fault of ["rulesFault", "unreadable", "trouble"])
    if (known?.[fault] && known[fault] !== state[fault]) withdraw(known[fault]);
  store.state = state;
  if (state.rules && state.rules !== vocabularyFor) {
    store.vocabulary = await ask("vocabulary");
    vocabularyFor = state.rules;
  }
  store.vocabulary ??= { groups: [], readings: [], localRules: [], parameters: [] };
}

export async function connect(onFirstState) {
  await accept(await ask("state"));
  recallTexts();
  onFirstState();
  inherit(() => (toast(t("inherited")), send()));
}

/** Follow the server's news for as long as the page lives. */
export async function listen() {
  for (;;) {
    try {
      const { epoch, stamp } = store.state;
      const state = await ask("state", undefined, { query: store.offline ? {} : { epoch, stamp } });
      if (state.epoch) await accept(state);
      withdraw(t("noAnswer"));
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

let sending = null;
const outcomes = new Map();

/**
 * Resolves to whether the server carried it out, unless it is merged into a stroke. `fields.version` is that of the
 * book that the author was looking at, if it may not be the newest. An error about an earlier edit goes off the screen.
 */
export function edit(change, fields = {}) {
  withdraw();
  store.needsNewFile = false;
  const version = carriedOver(fields.version ?? store.state.version);
  const circumstances = { version, key: widestKey(), tab, lastPage: store.state.book.last };
  const last = outbox.length > 1 && outbox.at(-1);
  if (last && fields.stroke && last.stroke === fields.stroke && last.version === version)
    last.cells.push(...fields.cells);
  else outbox.push({ change, ...fields, ...circumstances, agreed: [], receipt: fresh() });
  const { receipt } = outbox.at(-1);
  const outcome = new Promise((resolve) => outcomes.set(receipt, resolve));
  send();
  return outcome;
}

/** Resolves when the server has every edit. It fails if they are waiting for a server that is down. */
export async function settled() {
  while (sending) {
    await Promise.race([sending, pause(RETRY_MILLISECONDS)]);
    if (sending && store.offline) throw new Error(t("noAnswer"));
  }
}

function send() {
  update({ waiting: outbox.length, stored: keep() });
  if (outbox.length) sending ??= deliver();
}

async function deliver() {
  while (outbox.length) {
    const [next] = outbox;
    try {
      const answer = await ask("edit", next);
      await accept(answer);
      carryOver(next, answer.outcome);
      discardText(next);
      store.changed = answer.changed; // for changes.js to show
      settle(next, true);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 404) {
        update({ offline: true });
        await pause(RETRY_MILLISECONDS);
      } else if (error.state) await askAboutOutdated(next, error);
      else if (error.losses && (await agrees(error.message, error.losses))) next.agreed = error.losses;
      else {
        if (error.status !== 409) complain(error); // what stops a save has its own banner
        store.needsNewFile = Boolean(error.needsNewFile);
        keepText(next, error.message);
        settle(next, false);
      }
    }
  }
  sending = null;
}

/** One question for all that a tab did on that version. The book as it is now is drawn behind it. */
async function askAboutOutdated(first, { message, state }) {
  await accept(state).catch(complain);
  update({ offline: false });
  const edits = outbox.filter((each) => each.version === first.version && each.tab === first.tab);
  const agreed = await agrees(message, described(edits, state.book), { sudden: true });
  for (const each of edits) {
    if (agreed) each.version = state.version;
    else {
      keepText(each);
      settle(each, false);
    }
  }
  update({ stored: keep() });
}

function settle(edit, done) {
  outbox.splice(outbox.indexOf(edit), 1);
  outcomes.get(edit.receipt)?.(done);
  outcomes.delete(edit.receipt);
  update({ waiting: outbox.length, offline: false, stored: keep() });
}

// Edits that wait for a server that is down depend on this browser, so the author is asked before leaving them.
addEventListener("beforeunload", (event) => store.offline && outbox.length && event.preventDefault());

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
