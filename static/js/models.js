// Models on a tabletop: picking one, dragging it, and ringing those that can still act.
import { closeCard, offerPoint, show, vary } from "./card.js";
import { $, on } from "./dom.js";
import { isInView, lookAt, pixels, pointAt, SLIP_PX, viewport } from "./map.js";
import { draw } from "./marks.js";

const FINGER_PX = 22;
const BASE_CM = 3;
const form = () => $("#card-form");
const model = (unit) => $(`[data-piece="${unit}"]`);
const placeOf = (piece) => piece.getAttribute("transform").match(/-?[\d.]+/g).map(Number);
const members = () => (form()?.dataset.showing === "Move" ? [form().dataset.unit, ...form().dataset.members.split(" ")].filter(Boolean) : []);

function bringIntoView(point) {
  if (!isInView(point)) lookAt(point);
}

/** On a phone a model is smaller than a finger. */
function nearest([x, y]) {
  const gap = (piece) => Math.hypot(placeOf(piece)[0] - x, placeOf(piece)[1] - y) * pixels();
  const near = [...document.querySelectorAll("[data-card]:has(.callsign)")].filter((piece) => gap(piece) < FINGER_PX);
  return near.sort((one, other) => gap(one) - gap(other))[0];
}

document.addEventListener("pointed", ({ detail: { point, piece, adding } }) => {
  if (!piece && offerPoint(point)) return;
  piece ??= nearest(point);
  if (!piece) return closeCard();
  const { piece: unit, side } = piece.dataset;
  const { showing, side: acting } = form()?.dataset ?? {};
  const choice = $(`#card [data-for="${unit}"]`) ?? (adding && $(`#card [data-joins="${unit}"]`));
  if (choice) choice.click();
  else if (showing === "Fire" && side !== acting) vary({ target: unit });
  else if (side === acting || !offerPoint(point)) show({ unit });
});

on("click", "[data-show-unit]", (button, event) => {
  const unit = button.dataset.showUnit;
  if (event.detail) button.blur();
  if (model(unit)) bringIntoView(placeOf(model(unit)));
  show({ unit });
});

// A Fire button may be for another target than the card's, whose choice of weapons is then spent too.
on("htmx:after:request", "#commands", (_, { detail: { ctx } }) => {
  if (ctx.response.status === 204 && JSON.parse(ctx.request.body.get("command")).type === "fire") closeCard();
});

// The server says where a drag would end, and at what cost. One question is in flight at a time, about the latest place.
let drag;
let asking;
let wanted;

async function ask(card) {
  wanted = card;
  if (asking) return;
  asking = true;
  for (let sent; sent !== wanted; ) await show((sent = wanted));
  asking = false;
}

viewport.addEventListener("pointerdown", (event) => {
  const unit = event.target.closest("[data-card]")?.dataset.piece;
  if (event.button || !event.isPrimary || $("#table").dataset.using || !$(`#controls [data-group="Move"][data-unit="${unit}"]`)) return;
  // Or the map would pan.
  event.stopPropagation();
  drag = { unit, press: event, group: members().includes(unit) ? members().filter((each) => each !== unit) : [] };
}, true);

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  const { unit, press, group } = drag;
  if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP_PX) viewport.classList.add("dragging");
  if (!viewport.matches(".dragging")) return;
  const [from, to] = [placeOf(model(unit)), pointAt(event)];
  const [east, south] = [to[0] - from[0], to[1] - from[1]];
  // Within its own base, a model turns towards the pointer and stays where it is.
  const turning = Math.hypot(east, south) < Math.min(BASE_CM, FINGER_PX / pixels());
  const way = turning ? { heading: Math.round((Math.atan2(east, -south) * 180) / Math.PI) } : { to };
  $("#marks").replaceChildren(draw("path", { class: "glance", d: `M${from} L${to}` }));
  ask({ unit, group: "Move", command: { type: "move", unit, ...way, group, clip: true } });
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (drag) $("#marks").replaceChildren();
    drag = null;
    viewport.classList.remove("dragging");
  });
}

// Nearly every TU could call for fire, so that alone earns no ring.
function ring() {
  const able = document.querySelectorAll('#controls [data-unit]:not([data-group="Call fire"])');
  const ready = new Set([...able].map((button) => button.dataset.unit));
  const rings = [...ready].map(model).filter(Boolean).map(placeOf).map(([cx, cy]) => draw("circle", { class: "ready", cx, cy, r: 3.1 }));
  $("#overlay").replaceChildren(...rings);
  for (const chip of document.querySelectorAll(".tu")) chip.classList.toggle("ready", ready.has(chip.dataset.showUnit));
}
on("htmx:after:settle", "#controls, #pieces", ring);

function markArea({ dataset }) {
  const { centre, radius } = JSON.parse(dataset.area);
  $("#marks").replaceChildren(draw("circle", { class: "recalled", cx: centre[0], cy: centre[1], r: radius }));
  bringIntoView(centre);
}
on("click", "[data-area]", markArea);
on("focusin", "[data-area]", markArea);
