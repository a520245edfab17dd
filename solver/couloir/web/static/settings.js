// The Book tab: the title, the pages, and the lines that go with them.
//
// The title and the size are typed into fields that are never rebuilt, so no news can disturb the typing.

import { button, byId, make, singly, t } from "./dom.js";
import { fill } from "./fill.js";
import { edit } from "./server.js";
import { showCell } from "./sight.js";
import { look, onChange, shownPages, store, update } from "./store.js";

const panel = byId("book-panel");

let sent = 0; // grows with each change that is sent, so that a refused one gives way to the book's own value

function change(name, fields) {
  sent++;
  edit(name, fields);
}

// ---- Typing. A field is marked as `typed` from the first key until its text is sent.

const typedIn = (element) => [...element.querySelectorAll("[data-typed]")];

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
  const send = ({ target }) => target.dataset.typed && onValue(take(target));
  return make(tag, { "data-name": name, oninput, onchange: send, onblur: send, ...properties });
}

const title = textField("title", (title) => change("title", { title }));
const [rows, columns] = ["rows", "columns"].map((name) => make("input", { type: "number", min: 1, name, oninput }));

/** A box for `preface:` lines or the like. While it is typed in, it keeps its page, whichever pages are shown. */
function paragraphs(key, side) {
  let page;
  const send = (text) => change("paragraphs", { line: key, page, text });
  const box = textField(key + (side ?? ""), send, { rows: ["author", "chapter"].includes(key) ? 1 : 3 }, "textarea");
  const caption = make("span");
  const label = make("label.field.words", {}, caption, box);
  function refresh(words) {
    if (box.dataset.typed) return;
    page = shownPages()[side];
    label.hidden = side !== undefined && !page;
    caption.textContent = t(key, { number: page });
    const texts = side === undefined ? words[key] : words[key].filter(([at]) => at === page).map(([, text]) => text);
    show(box, texts.join("\n"));
  }
  return { label, refresh };
}

const boxes = [
  ...["author", "preface", "colophon"].map((key) => paragraphs(key)),
  ...[0, 1].flatMap((side) => ["chapter", "text"].map((key) => paragraphs(key, side))),
];

/** Both sides go as one change, when the author has finished with the two. A size on the way there is never used. */
function resize() {
  const sides = typedIn(size).map((input) => [input.name, take(input)]);
  const given = sides.filter(([, value]) => value !== "").map(([name, value]) => [name, Number(value)]);
  if (given.length) change("resize", Object.fromEntries(given));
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
  if (view.tab !== "book" || (waiting && lines.hasChildNodes())) return;
  const { book } = state;
  show(title, book.title);
  for (const { refresh } of boxes) refresh(book.words);
  show(rows, book.rows);
  show(columns, book.columns.length);
  fill(pageButtons, [book.first, book.last, shownPages()], () => pages(book, shownPages()));
  fill(lines, [{ ...book, route: null, words: null }, state.rules, shownPages(), sent], () => [
    section(
      "localRules",
      vocabulary.localRules.map((rule) => localRule(book, rule)),
    ),
    section(
      "readings",
      vocabulary.readings.map((each) => reading(book, each)),
    ),
    section("houseRules", [
      ...packs(book, vocabulary.packs),
      ...vocabulary.parameters.map((each) => parameter(book, each)),
    ]),
    ["rooms", "locks", "required", "traps"].map((list) =>
      section(
        list,
        book[list].map((value) => chip(list, value)),
      ),
    ),
  ]);
});

function show(input, value) {
  if (!input.dataset.typed && input.value !== String(value)) input.value = value;
}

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
  const on = book.localRules.some(([where, rule]) => rule === name && where >> 1 === page >> 1);
  return [tick(label, on, (on) => change("local-rule", { page, name, on })), help && make("p.help", {}, help)];
}

function reading(book, words) {
  const { name, values, labels, help } = words;
  const value = book.readings[name] ?? values[0];
  const marked = labels.map((label, index) => (index ? label : t("usual", { label })));
  const control = choice(name, values, marked, value, (value) => change("reading", { name, value }));
  [...control.options].forEach((option, index) => (option.title = help[index]));
  return explained(words, control, help[values.indexOf(value)]);
}

function packs(book, shipped) {
  const toggle = (name) => (on) =>
    change("packs", { packs: shipped.filter((each) => (each === name ? on : book.packs.includes(each))) });
  const own = book.packs.filter((name) => !shipped.includes(name));
  return [
    ...shipped.map((name) => tick(name, book.packs.includes(name), toggle(name))),
    ...own.map((name) => tick(name, true, null, true)),
  ];
}

function parameter(book, about) {
  const { name, words, labels, numeric, help, default: usual } = about;
  const spoken = (word) => labels[words.indexOf(word)] ?? word;
  const set = (text) => {
    const value = (numeric && words[labels.indexOf(text.trim())]) || text;
    change("setting", { name, value: value === usual ? "" : value });
  };
  const control = numeric
    ? textField(name, set, { value: spoken(book.settings[name] ?? ""), placeholder: spoken(usual) })
    : choice(name, words, labels, book.settings[name] ?? usual, set);
  return explained(about, control, help);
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
