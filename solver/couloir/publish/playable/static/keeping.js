// Keeping the walk: in the browser, and in the sandbox if that serves the page.
//
// A copy is the JSON of a written walk, with its `time`, the latest `erased` walk and those `erasedEarlier`. Readers
// have copies from every release, under these keys: tests/web/test_reader_keeping.py opens some.

const SEND_MILLISECONDS = 300;
const WATCH_MILLISECONDS = 2000;
const TIMES_WARNED = 2; // that the browser keeps nothing

// The first key finds the walk after the book has changed, and the second after the file has moved.
const KEYS = server
  ? [`couloir:walk:${server.key}`]
  : [`couloir:walk:${location.pathname}:${book.title}`, `couloir:walk:${data.layout}`];

let seen = []; // the copies that this tab has read or written last
let unsent = null;
let failedWrites = 0;

function storedCopies() {
  try {
    return KEYS.map((key) => localStorage.getItem(key));
  } catch {
    return []; // storage is forbidden
  }
}

/** What these copies hold, the newest first. */
function opened(copies) {
  const isWalk = (each) => Array.isArray(each?.cells) && Array.isArray(each.crossed);
  const parsed = (copy) => {
    try {
      const { time, erased, erasedEarlier = [], ...walk } = JSON.parse(copy);
      const walks = [erased, ...erasedEarlier].filter(isWalk);
      return [{ time, walk, playable: read(walk), erased: walks }];
    } catch {
      return []; // there is none, or it is damaged
    }
  };
  return copies.flatMap(parsed).sort((one, other) => other.time - one.time);
}

/** List as erased whatever these copies hold and the screen does not, so that they may be written over. */
function rescue(copies) {
  for (const { walk, erased } of [...copies].reverse()) {
    const isNew = (each) => ![written(), ...game.erased].some((known) => isSameWalk(each, known));
    game.erased.push(...erased.filter(isNew));
    listUnlessHeld(walk);
  }
}

function keep() {
  // A tab that the browser had put to sleep has not heard what the others wrote.
  rescue(opened(storedCopies().filter((copy) => !seen.includes(copy))));
  const [erased = null, ...erasedEarlier] = game.erased;
  const copy = JSON.stringify({ ...written(), erased, erasedEarlier, time: Date.now() });
  try {
    for (const key of KEYS) localStorage.setItem(key, copy);
    failedWrites = 0;
  } catch {
    if (!server && failedWrites++ < TIMES_WARNED) game.notice.push(say("notKept"));
  }
  seen = storedCopies();
  if (server && !unsent) setTimeout(send, SEND_MILLISECONDS);
  unsent = copy;
}

function send() {
  if (!server || !unsent) return;
  const headers = { "X-Couloir": "1", "Content-Type": "application/json" };
  const body = JSON.stringify({ key: server.key, walk: unsent });
  unsent = null;
  // If the server is down, the browser's copy is the newer one, and is sent with the next move.
  fetch(`${server.api}/walk`, { method: "POST", headers, body, keepalive: body.length < 60_000 }).catch(() => {});
}

/** Take up the newest copy. It is not written back until the reader acts, so a book that is mended loses no move. */
function takeUp(copies = [...storedCopies(), server?.walk]) {
  const found = opened(copies);
  if (found.length) {
    const [{ playable, erased }] = found;
    Object.assign(game, playable, { erased, justErased: false, beforeSteppingBack: null });
  }
  rescue(found);
  seen = copies;
  for (const listener of listeners) listener();
}

addEventListener("storage", ({ key, newValue }) => key === KEYS[0] && takeUp([newValue]));
addEventListener("pagehide", send);

/** The sandbox's book may be edited while it is played. */
async function watch() {
  const answer = document.hidden
    ? null
    : await fetch(`${server.api}/edition`)
        .then((got) => got.json())
        .catch(() => null);
  if (answer?.edition && answer.edition !== server.edition) location.reload();
  else setTimeout(watch, WATCH_MILLISECONDS);
}

if (server) setTimeout(watch, WATCH_MILLISECONDS);
