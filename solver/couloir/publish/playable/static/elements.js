// Making and filling the elements of the page.

const byId = (id) => document.getElementById(id);

/** An element. Children that are strings become text, never markup. */
function filledIn(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== null) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const make = (tag, attributes = {}, ...children) => filledIn(document.createElement(tag), attributes, children);
const shape = (tag, attributes = {}, ...children) =>
  filledIn(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const refill = (id, ...children) => byId(id).replaceChildren(...children.flat(Infinity).filter(Boolean));

const paragraphs = (texts, look = null) => texts.map((text) => make("p", { dir: "auto", class: look }, text));
const button = (text, onclick, attributes = {}) => make("button", { onclick, ...attributes }, text);
