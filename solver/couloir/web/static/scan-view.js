// A scan, with grids drawn over it. All that is drawn on it counts in the scan's own pixels.

/** An element of a drawing. Each of its `attributes` that starts with "on" is a handler. */
export function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element[key] = value;
    else element.setAttribute(key, value);
  }
  element.append(...children.flat());
  return element;
}

/** Clockwise, from the outer corner of cell A1. */
export const cornersOf = (nodes) => [nodes[0][0], nodes[0].at(-1), nodes.at(-1).at(-1), nodes.at(-1)[0]];

export const polygon = (points, look) => shape("polygon", { points: points.join(" "), class: look });

export function mesh(nodes, look = "") {
  const columns = nodes[0].map((_node, column) => nodes.map((row) => row[column]));
  return shape("path", {
    d: [...nodes, ...columns].map((line) => `M${line.join(" ")}`).join(""),
    class: `mesh ${look}`,
  });
}

export function cellOutline(nodes, row, column, look) {
  return polygon(cornersOf(nodes.slice(row, row + 2).map((line) => line.slice(column, column + 2))), look);
}

/**
 * The scan is turned so that the grid with these `nodes` stands upright, and is cut `close` round it if asked.
 * The layers go in the drawing's last child.
 */
export function scanView({ key, pixels: [width, height] }, { nodes, close = false, small = false }, ...layers) {
  const [from, to] = nodes
    ? cornersOf(nodes)
    : [
        [0, 0],
        [1, 0],
      ];
  const degrees = -90 * Math.round(Math.atan2(to[1] - from[1], to[0] - from[0]) / (Math.PI / 2));
  const turn = new DOMMatrix().rotate(degrees);
  const shown = close
    ? nodes.flat()
    : [
        [0, 0],
        [width, height],
      ];
  const points = shown.map(([x, y]) => turn.transformPoint({ x, y }));
  const [[left, wide], [top, high]] = ["x", "y"].map((axis) => span(points.map((point) => point[axis])));
  const href = `/api/import/scans/${key}${small ? "-small" : ""}.jpg`;
  const image = shape("image", { href, width, height, preserveAspectRatio: "none" });
  const drawing = shape("g", { transform: `rotate(${degrees})` }, image, ...layers);
  return shape("svg", { class: "scan", viewBox: [left, top, wide, high].join(" ") }, drawing);
}

/** Where these places start and how far they go, with a margin. */
function span(places) {
  const least = Math.min(...places);
  const length = Math.max(...places) - least;
  return [least - 0.03 * length, 1.06 * length];
}
