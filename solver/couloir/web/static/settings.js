// The Book tab: the title, the pages, and the lines that go with them.
//
// The title and the size are typed into fields that are never rebuilt, so no news can disturb the typing.

import { button, byId, make, setup, singly, t } from "./dom.js";
import { fill } from "./fill.js";
import { outbox } from "./outbox.js";
import { edit } from "./server.js";
import { showCell } from "./sight.js";
import { look, onChange, shownPages, store, update } from "./store.js";
import { slotOf, textIn, textOf, unplaced } from "./texts.js";

const panel = byId("book-panel");

let sent = 0; // grows with each change that is sent, so that a refused one gives way to the book's own value

function change(name, fields) {
  sent++;
  edit(name, fields);
}

/** The author's last edit of this kind that the server has yet to confirm. The tab shows it, and builds on it. */
const waitingEdit = (change, matches = () => true) => outbox.findLast((each) => each.change === change && matches(each));

const tickedPacks = () => waitingEdit("packs")?.packs ?? store.state.book.packs;

// ---- Typing. A field is marked as `typed` from the first key until its text is sent.

const typedIn = (element) => [...element.querySelectorAll("[data-typed]")];

// For each field, where its text came from: the `version` of the book, and `about`, which gives the part of a book
// that the text is about. `seen` is what that was.
const origins = new WeakMap();

function show(input, value, about, version = store.state.version) {
  if (input.dataset.typed) return;
  if (input.value !== String(value)) input.value = value;
  origins.set(input, { version, about, seen: version === store.state.version ? about(store.state.book) : null });
}

/** `place` is the field's edit, without the text. A text that waits or was refused stays in its field. */
function showText(input, place, spoken = (text) => text) {
  const slot = slotOf(place);
  const waiting = waitingEdit(place.change, (each) => slotOf(each) === slot);
  const refused = !waiting && unplaced.get(slot)?.reason ? unplaced.get(slot) : null;
  const mine = waiting ?? refused;
  const pageIn = (book) => place.page && [book.last, book.pages[place.page - book.first]];
  const about = (book) => JSON.stringify([textIn(book, place), pageIn(book)]);
  show(input, spoken(mine ? textOf(mine) : textIn(store.state.book, place)), about, mine?.version);
  input.setAttribute("aria-invalid", Boolean(refused));
}

/** The author sees all news as it comes, except what their typing hides. Only that makes the typing outdated. */
function typedOn(input) {
  const { version, about, seen } = origins.get(input);
  return about(store.state.book) === seen ? store.state.version : version;
}

function oninput({ target }) {
  target.dataset.typed = "yes";
  update({ typing: true });
}

function take(input) {
  delete input.dataset.typed;
  store.typing = typedIn(panel).length > 0;
  return input.value;
}

function textField(name, onValue, properties = {}, tag = "input") {
  const send = ({ target }) => target.dataset.typed && onValue(take(target), typedOn(target));
  return make(tag, { "data-name": name, oninput, onchange: send, onblur: send, ...properties });
}

const title = textField("title", (title, version) => change("title", { title, version }));
const [rows, columns] = ["rows", "columns"].map((name) => make("input", { type: "number", min: 1, name, oninput }));

/** A box for `preface:` lines or the like. While it is typed in, it keeps its page, whichever pages are shown. */
function paragraphs(line, side) {
  let page;
  const send = (text, version) => change("paragraphs", { line, page, text, version });
  const height = ["author", "chapter"].includes(line) ? 1 : 3;
  const box = textField(line + (side ?? ""), send, { rows: height }, "textarea");
  const caption = make("span");
  const label = make("label.field.words", {}, caption, box);
  function refresh() {
    if (box.dataset.typed) return;
    page = shownPages()[side];
    label.hidden = side !== undefined && !page;
    caption.textContent = t(line, { number: page });
    if (!label.hidden) showText(box, { change: "paragraphs", line, page });
  }
  return { label, refresh };
}

const boxes = [
  ...["author", "preface", "colophon", "blurb"].map((line) => paragraphs(line)),
  ...[0, 1].flatMap((side) => ["chapter", "text"].map((line) => paragraphs(line, side))),
];

const sizeOf = (book) => `${book.rows} ${book.columns.length}`;

/** Both sides go as one change, when the author has finished with the two. A size on the way there is never used. */
function resize() {
  const inputs = typedIn(size);
  const sides = inputs.map((input) => [input.name, take(input)]);
  const given = sides.filter(([, value]) => value !== "").map(([name, value]) => [name, Number(value)]);
  if (given.length) change("resize", { ...Object.fromEntries(given), version: typedOn(inputs[0]) });
  else update();
}

const size = make(
  "form.fields.size",
  { onsubmit: (event) => (event.preventDefault(), resize()) },
  make("label", {}, t("rows"), rows),
  make("label", {}, t("columns"), columns),
  make("button", {}, t("resize")),
);
size.addEventListener("focusout", ({ target, relatedTarget }) => {
  const stillHere = document.activeElement === target; // when it is the window that loses the focus
  if (!stillHere && relatedTarget !== rows && relatedTarget !== columns) resize();
});

// A phone may close a hidden tab without another word.
const sendTexts = () => typedIn(panel).forEach((input) => input.dispatchEvent(new Event("change")));
document.addEventListener("visibilitychange", () => document.hidden && sendTexts());
addEventListener("pagehide", () => (sendTexts(), resize()));

// ---- The panel

const [pageButtons, lines] = [make("div.buttons.wide"), make("div")];

panel.append(
  make("section", {}, make("label.field", {}, t("title"), title)),
  make("section", {}, make("h2", {}, t("pages")), pageButtons, make("p.help", {}, t("parity")), size),
  lines,
  make(
    "section",
    {},
    make("h2", {}, t("words")),
    make("p.help", {}, t("paragraphs")),
    boxes.map(({ label }) => label),
  ),
);

onChange(({ state, vocabulary, view, waiting }) => {
  if (view.tab !== "book") return;
  const { book } = state;
  showText(title, { change: "title" });
  for (const { refresh } of boxes) refresh();
  show(rows, waitingEdit("resize", (each) => each.rows)?.rows ?? book.rows, sizeOf);
  show(columns, waitingEdit("resize", (each) => each.columns)?.columns ?? book.columns.length, sizeOf);
  fill(pageButtons, [book.first, book.last, shownPages()], () => pages(book, shownPages()));
  const inputs = [{ ...book, route: null, words: null }, state.rules, shownPages(), sent, waiting, unplaced.size];
  fill(lines, inputs, () => [
    section(
      "localRules",
      vocabulary.localRules.map((rule) => localRule(book, rule)),
    ),
    section(
      "readings",
      vocabulary.readings.map((each) => reading(book, each)),
    ),
    section("houseRules", [...packs(book), ...vocabulary.parameters.map((each) => parameter(book, each))]),
    ["rooms", "locks", "required", "traps"].map((list) =>
      section(
        list,
        book[list].map((value) => chip(list, value)),
      ),
    ),
  ]);
});

const section = (heading, content) => content.length > 0 && make("section", {}, make("h2", {}, t(heading)), content);

/** A control under its name, with the keyword that a book's file uses for it, and what it means. */
function explained({ name, label }, control, help) {
  const caption = make("span", {}, label, " ", label !== name && make("code.keyword", {}, name));
  return [make("label.field.choice", {}, caption, control), help && make("p.help", {}, help)];
}

function choice(name, values, labels, value, onValue) {
  const options = values.map((value, index) => make("option", { value }, labels[index]));
  return make("select", { "data-name": name, value, onchange: ({ target }) => onValue(target.value) }, options);
}

function tick(label, checked, onTick, disabled = false) {
  const onchange = ({ target }) => onTick(target.checked);
  return make(
    "label.tick",
    {},
    make("input", { type: "checkbox", "data-name": `tick ${label}`, checked, disabled, onchange }),
    label,
  );
}

function pages(book, shown) {
  const insert = (page, count) => async () => (await edit("insert-pages", { page, count })) && look({ page });
  const remove = (page) => singly(() => removePage(page));
  return [
    button(t("addPage"), insert(book.last + 1, 1)),
    button(t("insertBefore", { number: shown[0] }), insert(shown[0], 1)),
    button(t("insertSpread", { number: shown.at(-1) }), insert(shown.at(-1) + 1, 2)),
    book.last > book.first && shown.map((page) => button(t("removePage", { number: page }), remove(page))),
  ];
}

let removing = false;

/** One at a time: until the server has answered, a button's number may be about to pass to the next page. */
async function removePage(page) {
  if (removing) return;
  removing = true;
  await edit("remove-pages", { page });
  removing = false;
}

function localRule(book, { name, label, help }) {
  const [page] = shownPages();
  const isThis = (where, rule) => rule === name && where >> 1 === page >> 1;
  const waiting = waitingEdit("local-rule", (each) => isThis(each.page, each.name));
  const on = waiting?.on ?? book.localRules.some(([where, rule]) => isThis(where, rule));
  return [tick(label, on, (on) => change("local-rule", { page, name, on })), help && make("p.help", {}, help)];
}

function reading(book, words) {
  const { name, values, labels, help } = words;
  const value = waitingEdit("reading", (each) => each.name === name)?.value ?? book.readings[name] ?? values[0];
  const marked = labels.map((label, index) => (index ? label : t("usual", { label })));
  const control = choice(name, values, marked, value, (value) => change("reading", { name, value }));
  [...control.options].forEach((option, index) => (option.title = help[index]));
  return explained(words, control, help[values.indexOf(value)]);
}

function packs(book) {
  const shipped = setup.packs.map(({ name }) => name);
  const toggle = (name) => (on) =>
    change("packs", { packs: shipped.filter((each) => (each === name ? on : tickedPacks().includes(each))) });
  const offer = ({ name, label, help }) => {
    const box = tick(label, tickedPacks().includes(name), toggle(name));
    box.append(make("code.keyword", {}, name));
    return [box, make("p.help", {}, help)];
  };
  const own = book.packs.filter((name) => !shipped.includes(name));
  return [...setup.packs.map(offer), ...own.map((name) => tick(name, true, null, true))];
}

function parameter(book, about) {
  const { name, words, labels, numeric, help, default: usual } = about;
  const spoken = (word) => labels[words.indexOf(word)] ?? word;
  const set = (text, version) => {
    const value = (numeric && words[labels.indexOf(text.trim())]) || text;
    change("setting", { name, value: value === usual ? "" : value, version });
  };
  const chosen = waitingEdit("setting", (each) => each.name === name)?.value ?? book.settings[name];
  if (!numeric) return explained(about, choice(name, words, labels, chosen || usual, set), help);
  const field = textField(name, set, { placeholder: spoken(usual) });
  showText(field, { change: "setting", name }, spoken);
  return explained(about, field, help);
}

function chip(list, value) {
  const remove = make(
    "button",
    { onclick: singly(() => edit("drop", { list, value })), "aria-label": t("remove", { what: value }) },
    "×",
  );
  return make(
    "span.chip",
    {},
    button(value, () => showCell(value.split("-")[0])),
    remove,
  );
}
