// Brushes for a map of hexes.
import { $ } from "../dom.js";
import { ACROSS, centre, distance, grid, hexAt, hexesIn, line, outline } from "../hexes.js";
import { save } from "./saving.js";
import { apart, ask, mark, say } from "./sketch.js";

const STEP = 10;

/** With no gaps, however fast the pointer went. */
function filled(stroke) {
  return stroke.flatMap((point, place) => {
    const last = stroke[place - 1] ?? point;
    const steps = Math.max(1, Math.ceil(apart(last, point) / STEP));
    return Array.from({ length: steps }, (_, step) => point.map((value, axis) => last[axis] + ((value - last[axis]) * (step + 1)) / steps));
  });
}

const nearest = (point, count) => hexesIn(point, point).sort((one, other) => apart(centre(one), point) - apart(centre(other), point)).slice(0, count);
const covered = (stroke) => [...new Set(filled(stroke).map(hexAt).filter(Boolean))];

/** Clipping a hex's corner makes no bend, and going back takes a step off. */
function path(stroke) {
  const hexes = [];
  for (const hex of filled(stroke).map(hexAt)) {
    if (!hex || hex === hexes.at(-1)) continue;
    if (hexes.length > 1 && distance(hex, hexes.at(-2)) <= 1) hexes.pop();
    if (hex !== hexes.at(-1)) hexes.push(hex);
  }
  return hexes;
}

const turned = ([x, y], degrees, angle = (degrees * Math.PI) / 180) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
const plus = (point, step, times = 1) => point.map((value, axis) => value + times * step[axis]);

/** It walks from corner to corner after the pointer, so the river has no gaps. Going back takes a side off. */
function hexsides(stroke) {
  const points = filled(stroke).filter(hexAt);
  if (!points.length) return [];
  const nearestStep = (from, steps, to) => steps.sort((one, other) => apart(plus(from, one), to) - apart(plus(from, other), to))[0];
  const [start, sides] = [centre(hexAt(points[0])), []];
  // A corner's three sides run straight out from a hex's centre, and a third of a turn to either hand.
  let out = nearestStep(start, [0, 60, 120, 180, 240, 300].map((angle) => turned(grid.top === "flat" ? [50, 0] : [0, 50], angle)), points[0]);
  let corner = plus(start, out);
  for (const point of points) {
    for (;;) {
      const step = nearestStep(corner, [0, 120, 240].map((angle) => turned(out, angle)), point);
      if (apart(plus(corner, step), point) >= apart(corner, point) - 1) break;
      const side = [90, -90].map((angle) => hexAt(plus(plus(corner, step, 0.5), turned(step, angle), ACROSS / 100))).sort();
      if (side.every(Boolean)) `${sides.at(-1)}` === `${side}` ? sides.pop() : sides.push(side);
      [corner, out] = [plus(corner, step), turned(step, 180)];
    }
  }
  return sides.length ? sides.flat() : nearest(points[points.length >> 1], 2);
}

function sidesLine(hexes) {
  return hexes.map((hex, place) => {
    if (place % 2) return "";
    const [[x, y], [otherX, otherY]] = [centre(hex), centre(hexes[place + 1])];
    const [dx, dy] = [((otherY - y) * 25) / ACROSS, ((x - otherX) * 25) / ACROSS];
    return `M${(x + otherX) / 2 - dx} ${(y + otherY) / 2 - dy}l${2 * dx} ${2 * dy}`;
  }).join("");
}

const ends = (stroke) => [covered(stroke)[0], path(stroke).at(-1)].filter(Boolean);
const outlines = (hexes) => hexes.map(outline).join("");
const frame = (hexes) => `M${centre(hexes[0])}H${centre(hexes.at(-1))[0]}V${centre(hexes.at(-1))[1]}H${centre(hexes[0])[0]}z`;

const SHAPES = {
  hexes: { how: "Tap hexes, or drag over them.", read: covered, draw: outlines, style: "filled" },
  spot: { how: "Tap the hex.", read: (stroke) => covered(stroke).slice(-1), draw: outlines, style: "filled" },
  path: { how: "Drag from hex to hex, or tap both ends.", read: path, draw: line, style: "thick", joins: true },
  corners: { how: "Drag from one corner to the other.", read: ends, draw: frame, style: "filled", joins: true },
  hexsides: { how: "Drag along the sides of hexes, or tap one.", read: hexsides, draw: sidesLine, style: "thick" },
};

function drawing({ read, draw, style, joins }, done) {
  let drawn;
  let first; // of two taps

  function show(hexes) {
    drawn ??= mark("path", { class: style });
    drawn.setAttribute("d", hexes.length ? draw(hexes) + (joins ? outline(hexes[0]) : "") : "");
  }

  function finish(hexes) {
    show(hexes);
    const last = drawn;
    drawn = first = undefined;
    Promise.resolve(hexes.length && done(hexes)).then(() => last.remove());
  }

  function drop(stroke) {
    const hexes = read(stroke);
    if (!joins || new Set(hexes).size !== 1) return finish(hexes);
    if (first) return finish(first === hexes[0] ? [] : [first, hexes[0]]);
    show([(first = hexes[0])]);
  }

  return { drop, tap: (point) => drop([point]), drag: (stroke) => show(read(stroke)), slip: () => finish([]), stop: () => finish([]) };
}

export function brush(chosen) {
  say(`${chosen.name}.`, `${chosen.effect} ${SHAPES[chosen.shape].how}`);
  return drawing(SHAPES[chosen.shape], async (points) => {
    const text = chosen.words ? await ask("What is it called?") : "";
    if (text || !chosen.words) await save({ type: "paint", brush: chosen.id, points, text });
  });
}

export function eraser() {
  say("Erase.", SHAPES.hexes.how);
  return drawing(SHAPES.hexes, (points) => save({ type: "erase", points, brush: $("#erased").value || null }));
}
