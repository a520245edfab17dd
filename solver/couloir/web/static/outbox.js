// The edits that the server has not confirmed, with a copy in the browser that outlives the tab.
//
// Each tab stores its own list, and holds a lock of the same name for as long as it lives. The other tabs on the book
// wait for that lock, so whichever is open or is opened next inherits the edits of a tab that was closed or reloaded.

import { recall, remember, store, widestKey } from "./store.js";

export const outbox = [];

export const tab = `${Date.now()}-${crypto.randomUUID()}`;
const prefixes = () => store.state.keys.map((key) => `couloir:${key}:outbox:`);
const prefix = () => `couloir:${widestKey()}:outbox:`;

/** Store the outbox, and say whether that worked: storage may be full or forbidden. */
export function keep() {
  try {
    if (outbox.length) localStorage.setItem(prefix() + tab, JSON.stringify(outbox));
    else localStorage.removeItem(prefix() + tab);
    return true;
  } catch {
    return false;
  }
}

/** Add the edits of dead tabs to the outbox, now and later, and call `onEdits` each time. */
export function inherit(onEdits) {
  const awaited = new Set([prefix() + tab]);
  const add = (edits) => {
    if (!edits?.length) return;
    // Earlier releases stored no version. The empty one matches no book, so the author is asked.
    outbox.push(...edits.map((edit) => ({ version: "", agreed: [], ...edit, key: widestKey() })));
    onEdits();
  };
  const outlive = (name) => {
    if (!prefixes().some((each) => name?.startsWith(each)) || awaited.has(name)) return;
    awaited.add(name);
    navigator.locks.request(name, () => {
      add(JSON.parse(localStorage.getItem(name)));
      localStorage.removeItem(name);
    });
  };
  add(recall("outbox")); // where the first release kept it
  remember("outbox", []);
  try {
    Object.keys(localStorage).sort().forEach(outlive);
    navigator.locks.request(prefix() + tab, () => new Promise(() => {}));
    addEventListener("storage", ({ key }) => outlive(key));
  } catch {
    // Storage is forbidden, so nothing was kept.
  }
}
