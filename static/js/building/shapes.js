// Brushes for a measured map. A drag draws a shape at once, and taps set its corners one by one.
import { $ } from "../dom.js";
import { measure, pixels } from "../map.js";
import { save } from "./saving.js";
import { apart, ask, mark, say } from "./sketch.js";

const NEAR_PX = 10;
const WOBBLE_PX = 2;

/** Ramer, Douglas and Peucker: the fewest of the points that keep the line's shape. */
function simplified(points) {
  const [first, last] = [points[0], points.at(-1)];
  const length = apart(first, last);
  const off = (point) =>
    length ? Math.abs((last[0] - first[0]) * (first[1] - point[1]) - (first[0] - point[0]) * (last[1] - first[1])) / length : apart(point, first);
  const offs = points.map(off);
  const far = offs.indexOf(Math.max(...offs));
  if (offs[far] * pixels() <= WOBBLE_PX) return [first, last];
  return [...simplified(points.slice(0, far + 1)), ...simplified(points.slice(far)).slice(1)];
}

const box = ([left, top], [right, bottom]) => [[left, top], [right, top], [right, bottom], [left, bottom]];

function outline(shape, points) {
  if (shape !== "circle" || points.length < 2) return `M${points.join(" ")}${shape === "area" ? "z" : ""}`;
  const radius = apart(...points);
  return `M${points[0]}m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

/** `done` is given the shape's points, which stay drawn until it resolves. */
function drawing({ shape, straight }, done) {
  const most = { spot: 1, ends: 2, circle: 2 }[shape];
  let [corners, line, dots] = [[]];

  function show(points) {
    line ??= mark("path", { class: shape === "area" || shape === "circle" ? "filled" : "" });
    dots ??= mark("path", { class: "dots" });
    line.setAttribute("d", points.length ? outline(shape, points) : "");
    dots.setAttribute("d", corners.map((corner) => `M${corner}h0`).join(""));
    $("#finish").hidden = Boolean(most) || corners.length < (shape === "area" ? 3 : 2);
  }

  function finish(points = corners) {
    corners = [];
    show(points);
    const drawn = [line, dots];
    line = dots = undefined;
    Promise.resolve(points.length && done(points)).then(() => drawn.forEach((each) => each.remove()));
  }

  function dragged(stroke) {
    const ends = [stroke[0], stroke.at(-1)];
    if (most) return ends.slice(-most);
    return straight ? (shape === "area" ? box(...ends) : ends) : simplified(stroke);
  }

  function tap(point) {
    const closes = [corners[0], corners.at(-1)].findIndex((corner) => corner && apart(corner, point) * pixels() < NEAR_PX);
    if (closes >= 0) return $("#finish").hidden || finish(closes || shape === "area" ? corners : [...corners, corners[0]]);
    corners.push(point);
    return corners.length === most ? finish() : show(corners);
  }

  return {
    tap,
    finish: () => $("#finish").hidden || finish(),
    hover: (point) => corners.length && show([...corners, point]),
    drag: (stroke) => show(corners.length ? [...corners, stroke.at(-1)] : dragged(stroke)),
    drop: (stroke) => (corners.length ? tap(stroke.at(-1)) : finish(dragged(stroke))),
    slip: () => show(corners),
    stop: () => finish([]),
  };
}

const HOW = {
  area: "Drag round it, or tap its corners.",
  box: "Drag across it, or tap its corners.",
  line: "Drag along it, or tap its bends.",
  ends: "Drag from one end to the other.",
  circle: "Drag from its middle to its edge.",
  spot: "Tap where it goes.",
};

export function brush(chosen) {
  say(`${chosen.name}.`, `${chosen.effect} ${HOW[chosen.straight && chosen.shape === "area" ? "box" : chosen.shape]}`);
  return drawing(chosen, async (points) => {
    const text = chosen.words ? await ask("What is it called?") : "";
    if (text || !chosen.words) await save({ type: "paint", brush: chosen.id, points, text });
  });
}

export function eraser() {
  say("Erase.", "Tap a shape, or drag across several.");
  const erase = (points) => save({ type: "erase", points, brush: $("#erased").value || null, within: NEAR_PX / pixels() });
  return { ...drawing({ shape: "line" }, erase), tap: (point) => erase([point]) };
}

export function scale() {
  say("Set the scale.", "Tap both ends of something whose length you know, such as the map's own scale bar.");
  return drawing({ shape: "ends" }, async (points) => {
    const distance = Number(await ask(`How long is that, in ${measure}?`, "number"));
    if (distance) await save({ type: "set_scale", points, distance }, { steady: true });
  });
}
