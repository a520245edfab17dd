// Sending a PDF, scans or photos to the import, in pieces that the server will take.

import { setup, t, toast } from "./dom.js";
import { ask } from "./request.js";

const PIECE_BYTES = setup.mostUpload / 2;
const percent = new Intl.NumberFormat(setup.language, { style: "percent" });
const toImport = (path, body, query) => ask(path, body, { session: "import", query });

let sending = false;

/** A picture that the import cannot read is one too, so that it is refused and never passed over. */
export const isScan = ({ name, type }) =>
  /^image\/|\/pdf$/.test(type) || /\.(pdf|jfif|tiff?|webp|hei[cf]|avif)$/i.test(name);

/** `onFiles` gets what is dropped anywhere on the page. A folder gives the scans that it holds. */
export function onDrop(onFiles) {
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  document.addEventListener("drop", async (event) => {
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    const found = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? scansIn(item) : item.getAsFile()));
    const files = (await Promise.all(found)).flat();
    files.length ? onFiles(files) : toast(t("noScansThere"), { fault: true });
  });
}

async function scansIn(item) {
  const [reader, files] = [item.webkitGetAsEntry().createReader(), []];
  for (let entries; (entries = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    const shown = entries.filter(({ isFile, name }) => isFile && !name.startsWith("."));
    files.push(...(await Promise.all(shown.map((entry) => new Promise((...ends) => entry.file(...ends))))));
  }
  return files.filter(isScan);
}

/**
 * Resolves to the import's new state, or to null if nothing was added. The files go `before` the scan with that key.
 * `mayJoin` is asked if the import has scans already.
 */
export async function sendScans(files, { before, mayJoin = () => true } = {}) {
  if (sending) throw new Error(t("stillSending"));
  sending = true;
  try {
    const sizes = files.map(({ size }) => size);
    const { keys, earlier } = await toImport("announce", { names: files.map(({ name }) => name), sizes });
    if (earlier && !(await mayJoin())) return null;
    const total = sizes.reduce((sum, size) => sum + size);
    let sent = 0;
    for (const [index, file] of files.entries()) {
      for (let offset = 0; offset === 0 || offset < file.size; offset += PIECE_BYTES) {
        toast(t("sending", { share: percent.format(sent / (total || 1)) }), { lasting: true });
        const piece = file.slice(offset, offset + PIECE_BYTES);
        await toImport("piece", piece, { key: keys[index], offset });
        sent += piece.size;
      }
    }
    const state = await toImport("change", { change: "add", keys, before });
    toast("");
    return state;
  } finally {
    sending = false;
  }
}

addEventListener("beforeunload", (event) => sending && event.preventDefault());
