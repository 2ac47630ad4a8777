// The ruler, pings and drawing. Each is made by a drag, by pointing at its two ends, or with the arrow keys and Space.
import { $, on } from "./dom.js";
import "./jump.js";
import { lookAt, onMap, pixels, pointAt, SLIP_PX, viewport } from "./map.js";
import { send } from "./sending.js";
import { lengthOf, showRuler, signal } from "./signals.js";

const MOST_POINTS = 200;
const STRIDE_PX = 4; // between the points of a freehand line
const KEY_PX = 12;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const HINTS = {
  ruler: "Drag, or point at one end and then the other.",
  ping: "Point at what they should look at.",
  freehand: "Drag to draw.",
  line: "Drag from one end to the other.",
  arrow: "Drag from its tail to its head.",
  circle: "Drag from its centre to its rim.",
  erase: "Point at a drawing to erase it.",
};
const table = $("#table");
let shape = "freehand";
let points = null; // of what is being made
let measured = [];
let press;
let nib; // where the keys point, on the screen

const mode = () => ({ ruler: "ruler", ping: "ping", draw: shape })[table.dataset.using];
const placeOf = (event) => onMap(pointAt(event, 100));
const gap = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

function measure(ends) {
  measured = ends;
  $("#ruler").style.display = ends.length ? "" : "none";
  showRuler(ends, $("#ruler-to")?.value);
  if (!ends.length) return;
  $("#ruler path").setAttribute("d", `M${ends.join(" ")}`);
  $("#ruler g").setAttribute("transform", `translate(${ends[1]})`);
  $("#ruler text").textContent = lengthOf(ends);
}

function extend(point) {
  if (mode() !== "freehand") points = [points[0], point];
  else if (gap(points.at(-1), point) * pixels() >= STRIDE_PX) points.push(point);
  if (mode() === "ruler") return measure(points);
  const radius = gap(points[0], point);
  const circle = `M${points[0]}m${-radius} 0a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;
  $("#sketch").setAttribute("d", mode() === "circle" ? circle : `M${points.join(" ")}`);
}

function drop() {
  points = null;
  $("#sketch").removeAttribute("d");
}

async function finish() {
  const made = points;
  points = null;
  if (mode() === "ruler") return;
  if (made.some((point) => gap(point, made[0]) * pixels() > SLIP_PX)) {
    const count = Math.min(made.length, MOST_POINTS);
    const thinned = Array.from({ length: count }, (_, n) => made[Math.round((n * (made.length - 1)) / (count - 1))]);
    await send({ type: "add_drawing", shape, points: thinned, to: $("#ink-to").value });
  }
  if (!points) drop();
}

function erase({ clientX, clientY }) {
  const under = document.elementsFromPoint(clientX, clientY).map((each) => each.closest("[data-drawing]")).filter(Boolean);
  const chosen = under.find((each) => each.dataset.seat === table.dataset.seat) ?? under[0];
  if (chosen) send({ type: "erase_drawings", drawing: chosen.dataset.drawing });
}

/** A click, a tap or Space. */
function point(event) {
  if (mode() === "ping") return signal("ping", [placeOf(event)], $("#ink-to").value);
  if (mode() === "erase") return erase(event);
  const second = Boolean(points);
  points ??= [placeOf(event)];
  extend(placeOf(event));
  if (second) finish();
}

const drags = () => !["ping", "erase"].includes(mode());
const slipped = (event) => Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP_PX;

// These come before the map's own, which would pan it or pick a unit.
viewport.addEventListener("pointerdown", (event) => {
  press = null;
  if (!mode() || event.button || event.target.closest(".zoom")) return;
  if (!event.isPrimary) return drop();
  press = event;
  if (!drags()) return;
  event.stopPropagation();
  point(event);
}, true);
document.addEventListener("pointermove", (event) => points && event.isPrimary && extend(placeOf(event)));
document.addEventListener("pointerup", (event) => {
  if (!mode() || event.pointerId !== press?.pointerId) return;
  if (!drags() && !slipped(event)) point(event);
  else if (points && (slipped(event) || mode() === "freehand")) finish();
  press = null;
});
document.addEventListener("pointercancel", drop);
viewport.addEventListener("click", (event) => mode() && !event.target.closest(".zoom") && event.stopPropagation(), true);

function moveNib([right, down], stride) {
  const box = viewport.getBoundingClientRect();
  nib ??= { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
  const next = { clientX: nib.clientX + right * stride, clientY: nib.clientY + down * stride };
  if (next.clientX > box.left && next.clientX < box.right && next.clientY > box.top && next.clientY < box.bottom) nib = next;
  else {
    const [x, y] = pointAt({ clientX: box.left + box.width / 2 + right * stride, clientY: box.top + box.height / 2 + down * stride });
    lookAt([x, y]);
  }
  // Panzoom draws on the next frame.
  requestAnimationFrame(() => {
    if (!nib) return;
    $("#nib").setAttribute("transform", `translate(${placeOf(nib)})`);
    if (points) extend(placeOf(nib));
  });
}

document.addEventListener("keydown", (event) => {
  if (!mode() || event.target.matches("input, select, textarea") || $("dialog[open]")) return;
  if (event.key in ARROWS) {
    document.activeElement.blur();
    moveNib(ARROWS[event.key], event.shiftKey ? 5 * KEY_PX : KEY_PX);
  } else if (event.key === " " && nib && event.target === document.body) {
    if (!event.repeat) point(nib);
  } else return;
  event.preventDefault();
});

function begin() {
  drop();
  measure([]);
  nib = null;
  $("#nib").removeAttribute("transform");
  table.dataset.inking = mode() ?? "";
  for (const button of document.querySelectorAll("#ink-tools [data-shape]")) button.ariaPressed = button.dataset.shape === shape;
}

function refresh() {
  if (table.dataset.inking !== (mode() ?? "")) begin();
  if (mode()) $("#hint").textContent = HINTS[mode()];
}

new MutationObserver(refresh).observe(table, { attributeFilter: ["data-using"] });
on("click", "#ink-tools [data-shape]", (button) => {
  shape = button.dataset.shape;
  refresh();
});
on("change", "#ruler-to", () => measure(measured));
