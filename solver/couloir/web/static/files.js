// The header: saving, opening and downloading, and the banners that tell of the file.

import { button, byId, complain, make, setup, singly, t, toast } from "./dom.js";
import { fill } from "./fill.js";
import { agrees } from "./question.js";
import { ask, request } from "./request.js";
import { edit, settled } from "./server.js";
import { forget, look, onChange, reopen, store } from "./store.js";
import { discardText, fieldOf, textOf, unplaced } from "./texts.js";
import { isScan, onDrop, sendScans } from "./uploads.js";

const EDITABLE = [".book", ".csv", ".tsv", ".xlsx", ".json"];
const menu = byId("file-menu");
const [newForm, pdfForm] = ["new-dialog", "pdf-dialog"].map((id) => byId(id).querySelector("form"));

let dismissed = false;

export function save() {
  if (store.typing) document.activeElement.blur(); // which sends what was typed
  const { hasFile, name } = store.state;
  if (hasFile) edit("save");
  else if (/\.(ods|xls)$/i.test(name))
    download(".xlsx"); // those are read, but not written
  else download(EDITABLE.find((kind) => name.toLowerCase().endsWith(kind)) ?? EDITABLE[0]);
}

const stem = () => store.state.name.replace(/(?<=.)\.[^.]*$/, "");

/** `choices` are those of a PDF. */
async function download(kind, { name, ...choices } = {}) {
  toast(t("preparing"), { lasting: true });
  try {
    await settled();
    const response = await request("download", { kind, ...choices });
    name ??= stem() + response.headers.get("X-Kind");
    const link = make("a", { href: URL.createObjectURL(await response.blob()), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    const notes = JSON.parse(response.headers.get("X-Notes"));
    toast([t("downloaded", { name }), ...notes].join("\n"), { lasting: notes.length > 0 });
  } catch (error) {
    toast(t("notDownloaded", { reason: error.message }), { fault: true });
  }
}

/** A new or uploaded book replaces the scratch book, and never the one that the server was given. */
async function startScratch(path, body, query) {
  try {
    await settled();
    const { unsaved } = await ask("unsaved", undefined, { session: "scratch" });
    if (unsaved && !(await agrees(t("replaceScratch")))) return;
    forget((await ask(path, body, { session: "scratch", query })).key);
    reopen({ book: "scratch", ...(body.draft && { generate: 1 }) });
  } catch (error) {
    complain(error);
  }
}

/** A PDF or a picture is a printed book, and goes to the import. */
function upload(files) {
  const [file] = files;
  if (files.some(isScan)) importScans(files).catch(complain);
  else if (file.size > setup.mostUpload) complain(new Error(t("tooLarge")));
  else startScratch("upload", file, { name: file.name });
}

async function importScans(files) {
  if (await sendScans(files, { mayJoin: () => agrees(t("addToImport")) })) await openImport();
}

const openImport = () => settled().then(() => reopen({ mode: "import" }));

byId("undo").onclick = () => edit("undo");
byId("redo").onclick = () => edit("redo");
byId("save").onclick = save;
byId("open").onclick = () => byId("upload").click();
byId("import").onclick = () => openImport().catch(complain);
byId("new").onclick = () => offerNewBook(false);
byId("new-generated").onclick = () => offerNewBook(true);
byId("revert")?.addEventListener("click", () => edit("revert"));
byId("other-session")?.addEventListener("click", () => reopen({ book: setup.session === "file" ? "scratch" : "file" }));
for (const each of menu.querySelectorAll("[data-download]")) {
  const kind = each.dataset.download;
  each.onclick = () => (kind === ".pdf" ? byId("pdf-dialog").showModal() : download(kind));
}

byId("upload").onchange = ({ target }) => {
  if (target.files.length) upload([...target.files]);
  target.value = "";
};
onDrop(upload);

function offerNewBook(generated) {
  newForm.draft.checked = generated;
  byId("new-dialog").showModal();
}

newForm.pack.onchange = ({ target }) => (byId("pack-help").textContent = target.selectedOptions[0].title);
newForm.onsubmit = () => {
  const { pack, draft, ...sizes } = Object.fromEntries(new FormData(newForm));
  const numbers = Object.entries(sizes).map(([name, value]) => [name, Number(value)]);
  startScratch("new", { ...Object.fromEntries(numbers), packs: pack ? [pack] : [], draft: Boolean(draft) });
};

pdfForm.paper.onchange = () => (pdfForm.sides.parentNode.hidden = pdfForm.sides.disabled = pdfForm.paper.value !== "");
pdfForm.paper.onchange();
pdfForm.onsubmit = () => {
  const { paper, sides, printer, grey, unsolved } = Object.fromEntries(new FormData(pdfForm));
  download(".pdf", { paper: paper || sides, printer, grey: Boolean(grey), unsolved: Boolean(unsolved) });
};

document.addEventListener("click", ({ target }) => {
  if (!menu.contains(target) || target.closest("button")) menu.open = false;
});
menu.onkeydown = (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  event.preventDefault();
  menu.open = false;
  menu.querySelector("summary").focus();
};

onChange(({ state, waiting, typing, offline, lockedOut, stored, needsNewFile }) => {
  const texts = [...unplaced.values()];
  const unsaved = state.unsaved || waiting > 0 || typing || texts.some(({ reason }) => reason);
  byId("title").textContent = state.book.title || t("untitled");
  document.title = `${unsaved ? "• " : ""}${state.book.title || state.name} – couloir`;
  byId("file-name").textContent = state.name;
  byId("save-state").textContent = t(standing(state, unsaved));
  byId("save-state").dataset.unsaved = unsaved;
  byId("undo").disabled = !state.canUndo && !waiting;
  byId("redo").disabled = !state.canRedo && !waiting;
  if (byId("revert")) byId("revert").disabled = !state.edited;
  const { changedOnDisk, onDisk, missing, unreadable, trouble, rulesFault } = state;
  const news = { changedOnDisk, onDisk, missing, unreadable, trouble, rulesFault };
  news.offline = offline && (stored ? "offline" : "offlineUnstored");
  news.lockedOut = offline && lockedOut;
  news.texts = texts;
  news.needsNewFile = needsNewFile;
  news.restored = state.restored && !dismissed;
  news.others = state.otherDrafts;
  fill(byId("banners"), news, () => banners(news));
});

function standing({ hasFile, missing }, unsaved) {
  if (missing) return "fileGone";
  return unsaved ? "unsaved" : hasFile ? "saved" : "noFile";
}

const banner = (key, { detail, ...fields }, ...buttons) =>
  make("div.banner", { "data-about": key }, make("p", {}, t(key, fields), detail && make("code", {}, detail)), buttons);

function banners(news) {
  const { offline, lockedOut, restored, changedOnDisk, onDisk, missing, unreadable, trouble, rulesFault } = news;
  const revert = (label) => button(t(label), () => edit("revert"));
  const overwrite = button(t("keepMine"), () => edit("save", { overwrite: true, onDisk }));
  const dismiss = button(t("close"), () => ((dismissed = true), look({})));
  const newFile = button(t("downloadNew"), () => download(".xlsx", { name: t("newWorkbook", { name: stem() }) }));
  return [
    offline && banner(offline, {}),
    lockedOut && banner("lockedOut", {}),
    news.texts.map(unplacedText),
    restored && banner("restored", {}, revert("revert"), dismiss),
    missing && banner("missing", {}, button(t("saveAgain"), save)),
    unreadable && !missing && banner("unreadable", { detail: unreadable }, overwrite),
    changedOnDisk && !unreadable && banner("changedOnDisk", {}, revert("loadTheirs"), overwrite),
    news.needsNewFile && banner("needsNewFile", {}, newFile),
    news.others.slice(0, 1).map(otherDraft),
    trouble && banner("trouble", { detail: trouble }),
    rulesFault && banner("rulesFault", { detail: rulesFault }),
  ];
}

function unplacedText(edit) {
  const discard = singly(() => (discardText(edit), look({})));
  const fields = { field: fieldOf(edit), reason: edit.reason, detail: textOf(edit) };
  return banner("unplaced", fields, button(t("discardText"), discard));
}

function otherDraft({ name, written }) {
  const time = new Date(1000 * written).toLocaleString(setup.language, { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => (await agrees(t("deleteDraftQuestion", { time }))) && edit("delete-draft", { name });
  const show = singly(() => edit("take-up-draft", { name }));
  return banner("otherDraft", { time }, button(t("showDraft"), show), button(t("deleteDraft"), remove));
}
