// Building the page. Text always goes in as text; only the server's own pictures are parsed as markup.

export const setup = JSON.parse(document.getElementById("setup").textContent);

export const byId = (id) => document.getElementById(id);

/** The page's words, with their {placeholders} filled in. */
export function t(key, fields = {}) {
  return setup.words[key].replace(/\{(\w+)\}/g, (_match, name) => fields[name]);
}

/** An element. A property with a hyphen, and `role`, is an attribute. Children that are false or null are left out. */
export function make(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.className = classes.join(" ");
  element.append(...present(children));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  return element;
}

export const button = (label, onclick, tag = "button") => make(tag, { onclick, "data-name": label }, label);

export const closer = (onclick) =>
  make("button.quiet.closer", { onclick, "aria-label": t("close"), "data-name": "close" }, "×");

export function picture(markup) {
  return document.adoptNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
}

export function icon(name) {
  return picture(
    `<svg xmlns="http://www.w3.org/2000/svg" class="icon" aria-hidden="true"><use href="#ui-${name}"/></svg>`,
  );
}

export function press(buttons, key, value) {
  for (const each of buttons) each.setAttribute("aria-pressed", each.dataset[key] === value);
}

let toastTimer;

/** A `lasting` one stays until it is closed or replaced. */
export function toast(text, { fault = false, lasting = fault } = {}) {
  const box = byId("toast");
  clearTimeout(toastTimer);
  box.className = fault ? "fault" : "";
  box.replaceChildren(...(text ? [make("p", {}, text), button(t("close"), () => toast(""), "button.quiet")] : []));
  if (!lasting) toastTimer = setTimeout(() => box.replaceChildren(), 3000 + 60 * text.length);
}

export const complain = (error) => toast(error.message, { fault: true });

/** Take an error off the screen: the one with this text, or any. */
export function withdraw(text) {
  const box = byId("toast");
  if (box.className === "fault" && (text === undefined || box.firstChild?.textContent === text)) toast("");
}

/** A click handler that ignores the second click of a double click, which may land on what the first one put there. */
export const singly = (action) => (event) => event.detail > 1 || action(event);

export function speak(text) {
  byId("spoken").textContent = text;
}

export function present(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
