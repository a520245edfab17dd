// Fingers, the mouse and the keys. This script comes last, and starts the page.

const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const ANGLES = { right: 0, downRight: 60, down: 90, downLeft: 120, left: 180, upLeft: 240, up: 270, upRight: 300 };

function draw() {
  layOut();
  drawWords();
  fitWords(); // which take their room from the picture
  drawBoard();
  drawPanel();
}

function look(news) {
  Object.assign(view, news);
  draw();
}

let shownFor = [];

// A hint is about one place, so it goes when the walk changes; a pencil mark changes nothing else.
onChange(() => {
  const { places, failure } = game;
  if (shownFor[0] === places && shownFor[1] === failure) return draw();
  const isOnlyRefused = shownFor[0] === places && failure && !failure.dies;
  const cell = failure?.dies && !drawn.has(failure.cell) ? failure.cell : here().cell;
  shownFor = [places, failure];
  look({ hint: null, page: isOnlyRefused ? view.page : pageOf(cell) });
  if (!isOnlyRefused) keepInSight(cell);
});

function press(direction) {
  if (!view.tool) return walkTo(aimedAt(direction));
  const cursor = toward(view.cursor, direction) ?? view.cursor;
  look({ cursor, page: pageOf(cursor) });
  keepInSight(cursor);
}

function turn(by) {
  const page = by < 0 ? view.pages[0] - 1 : view.pages.at(-1) + 1;
  if (isPage(page)) look({ page });
}

function toggleSpread() {
  look({ isSpread: view.pages.length === 1 });
  keepInSight(view.tool ? view.cursor : here().cell);
}

/** Take a tool up, or put it down. */
function toggleTool(tool) {
  const cursor = !view.tool && view.pages.includes(pageOf(here().cell)) ? here().cell : view.cursor;
  look({ tool: view.tool === tool ? null : tool, cursor, hint: tool === "inspect" ? null : view.hint });
}

async function askForHint() {
  if (view.hint?.isPending) return;
  if (view.hint) return look({ hint: { ...view.hint, level: Math.min(view.hint.level + 1, view.hint.levels.length) } });
  if (standing() === "dead") return look({ hint: { levels: [[say("hintWhenDead")]], level: 1 } });
  const pending = { levels: [[say("thinking")]], level: 1, isPending: true };
  look({ hint: pending });
  await new Promise((resolve) => setTimeout(resolve));
  const hint = await hintFor(game.places);
  if (view.hint === pending) look({ hint: { ...hint, level: 1 } });
}

const pointedAt = (event) => cellNamed(event.target.closest("[data-cell]")?.dataset.cell);

byId("cells").onclick = (event) => {
  const cell = pointedAt(event);
  if (!view.tool) return walkTo(cell);
  look({ cursor: cell });
  if (view.tool === "pencil") toggleCross(cell);
};

byId("cells").oncontextmenu = (event) => {
  event.preventDefault();
  toggleCross(pointedAt(event));
};

function arrowButton(direction) {
  const arrow = shape(
    "svg",
    { viewBox: "-12 -12 24 24" },
    shape("path", { d: "M-8 0H8M2-6L8 0L2 6", transform: `rotate(${ANGLES[direction]})` }),
  );
  return button(arrow, () => press(direction), { class: direction, "aria-label": say(direction) });
}

refill("pad", DIRECTIONS.map(arrowButton));
byId("pad").classList.toggle("hexagonal", book.hexagonal);
byId("things").hidden = !table.counters.length && !table.fluents.some(({ carried }) => carried);

const ACTIONS = {
  previous: () => turn(-1),
  next: () => turn(1),
  find: () => look({ page: pageOf(here().cell) }),
  back: stepBack,
  zoom: toggleSpread,
  read: showWords,
  pencil: () => toggleTool("pencil"),
  inspect: () => toggleTool("inspect"),
  hint: askForHint,
  rules: () => showRules(),
  menu: showMenu,
  restart: () => ask(say("restartQuestion"), say("restart"), () => cutTo(1, new Set())),
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;

// Enter presses a button only if the reader has gone to it with Tab. After anything else, the keys are the board's.
const focusBoard = () => document.querySelector("dialog[open]") || byId("board").focus({ preventScroll: true });
document.addEventListener("click", ({ detail, target }) => (detail || !target.isConnected) && focusBoard());
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclose = focusBoard;
  dialog.onclick = ({ target }) => (target === dialog || target.closest("[data-close]")) && dialog.close();
}

/** On hexagons, up and down keep to the column, which zigzags; Shift takes the other diagonal. */
function heading(direction, other) {
  if (!book.hexagonal || direction === "left" || direction === "right") return direction;
  const row = rowOf(view.tool ? view.cursor : here().cell);
  return direction + (Boolean(row % 2) === other ? "Right" : "Left");
}

function actionFor({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  if (ctrlKey || metaKey || altKey) return !altKey && key.toLowerCase() === "z" && stepBack;
  if (key in ARROWS) return () => press(heading(ARROWS[key], shiftKey));
  if ((key === "Enter" || key === " ") && !target.closest("button, a")) {
    return view.tool === "pencil" ? () => toggleCross(view.cursor) : !view.tool && leap;
  }
  const { previous, next, back, pencil, inspect, hint, rules } = ACTIONS;
  const keys = {
    pageup: previous,
    pagedown: next,
    backspace: back,
    x: pencil,
    i: inspect,
    h: hint,
    r: rules,
    escape: ACTIONS[view.tool],
  };
  return keys[key.toLowerCase()];
}

document.addEventListener("keydown", (event) => {
  const action = !document.querySelector("dialog[open]") && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
  focusBoard();
});

takeUp();
document.fonts.ready.then(draw);
new ResizeObserver(() => requestAnimationFrame(draw)).observe(byId("board"));
