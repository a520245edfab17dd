// Talking to the server about the import. The page shows only what the server has kept, so a reload loses nothing.

import { byId, complain, withdraw } from "./dom.js";
import { Refusal, ask, pause } from "./request.js";
import { store, update } from "./store.js";
import { sendScans } from "./uploads.js";

const LOOK_MILLISECONDS = { working: 500, idle: 2500 };

let turn = Promise.resolve();
let before; // the scan in front of which the files that are being chosen will go

/** One request at a time, so that no answer overtakes another. */
function inTurn(task) {
  const result = turn.then(task);
  turn = result.catch(() => {});
  return result;
}

async function accept(news) {
  const state = { ...store.state, ...news, key: "import" };
  state.rules = state.packs.join();
  const vocabulary =
    state.rules === store.state?.rules ? store.vocabulary : await ask("vocabulary", { packs: state.packs });
  update({ state, vocabulary, offline: false });
}

const refresh = () =>
  inTurn(async () => accept(await ask("state", undefined, { query: { stamp: store.state?.stamp ?? "" } })));

/** `onRefusal` gets the reason why there can be no import, or null once there can. */
export async function listen(onRefusal) {
  for (;;) {
    try {
      await refresh();
      onRefusal(null);
    } catch (error) {
      if (error instanceof Refusal) onRefusal(error.message);
      else update({ offline: true });
    }
    await pause(LOOK_MILLISECONDS.working);
    if (!store.state?.work) await pause(LOOK_MILLISECONDS.idle - LOOK_MILLISECONDS.working);
    while (document.hidden) await pause(LOOK_MILLISECONDS.working);
  }
}

/** Resolves to whether it was carried out. `fields` may be a function, which is called when its turn comes. */
export async function change(name, fields = {}) {
  withdraw();
  update({ waiting: store.waiting + 1 });
  try {
    const body = () => ({ change: name, ...(typeof fields === "function" ? fields() : fields) });
    await inTurn(async () => accept(await ask("change", body())));
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    update({ waiting: store.waiting - 1 });
  }
}

export const addFiles = (files, before) => sendScans(files, { before }).then(refresh).catch(complain);

export function chooseFiles(scan) {
  before = scan?.key;
  byId("upload").click();
}

byId("upload").onchange = ({ target }) => {
  if (target.files.length) addFiles([...target.files], before);
  target.value = "";
};
