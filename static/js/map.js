// Panning and zooming, and where on the map a pointer is.
import { $, on } from "./dom.js";
import { grid } from "./hexes.js";

export const SLIP_PX = 6; // a press that moves further is a drag, not a click
const map = $("#map");
const svg = map.querySelector("svg");
const { width, height } = svg.viewBox.baseVal;

export const measure = svg.dataset.measure;
export const viewport = map.parentElement;

/** Screen pixels to one of the map's units, with the whole map in view. */
const fit = () => Math.min(viewport.clientWidth / width, viewport.clientHeight / height);
export const pixels = () => fit() * panzoom.getScale();

const panzoom = Panzoom(map, {
  canvas: true,
  minScale: 0.6,
  maxScale: Math.max(12, 2.5 / fit()),
  step: 0.35,
  cursor: "",
  exclude: [$(".zoom")],
});

/** `parts` is how finely each of the map's units is divided. */
export function pointAt({ clientX, clientY }, parts = 10) {
  const ground = $("#ground").getBoundingClientRect();
  return [clientX - ground.left, clientY - ground.top].map((px) => Math.round((parts * px * width) / ground.width) / parts);
}

/** The nearest place that is on the map. */
export const onMap = ([x, y]) => [Math.max(0, Math.min(Math.floor(width), x)), Math.max(0, Math.min(Math.floor(height), y))];

export function isInView([x, y]) {
  const [[west, north], [east, south]] = inView();
  return x >= west && x <= east && y >= north && y <= south;
}

/** The corners of what is in view. */
export function inView() {
  const { left, top, right, bottom } = viewport.getBoundingClientRect();
  return [pointAt({ clientX: left, clientY: top }), pointAt({ clientX: right, clientY: bottom })];
}

export function lookAt([x, y], wantedPixels = pixels()) {
  panzoom.zoom(wantedPixels / fit(), { animate: false });
  panzoom.pan((width / 2 - x) * fit(), (height / 2 - y) * fit());
}

/** Clicks and taps on the map, with the place, the unit there if any, and whether Shift is down. */
export function onPoint(handle) {
  let press;
  viewport.addEventListener("pointerdown", (event) => (press = event), true);
  viewport.addEventListener("click", (event) => {
    if (event.target.closest(".zoom") || !press) return;
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP_PX) return event.stopPropagation();
    if (event.target.closest("[data-set], [data-notice]")) return;
    handle(pointAt(event), press.target.closest("[data-piece]"), event.shiftKey);
  });
}

let drawnAt;

function rescale() {
  if (drawnAt === pixels()) return;
  drawnAt = pixels();
  // Counters grow with their hexes, and restyling thousands of them is slow.
  for (const layer of grid ? [$("#ruler"), $("#ink")] : [map]) layer.style.setProperty("--px", (viewport.clientWidth < 500 ? 0.75 : 1) / drawnAt);
  $("#scale").hidden = Boolean(grid);
  const decade = 10 ** Math.floor(Math.log10(130 / drawnAt));
  const length = [5, 2, 1].map((step) => step * decade).find((each) => each * drawnAt <= 130);
  $("#scale").textContent = `${length} ${measure}`;
  $("#scale").style.width = `${length * drawnAt}px`;
}

// Left on, `will-change` would keep the map blurred after a zoom.
map.addEventListener("panzoomstart", () => map.classList.add("moving"));
map.addEventListener("panzoomend", () => map.classList.remove("moving"));
map.addEventListener("panzoomchange", rescale);
viewport.addEventListener("wheel", panzoom.zoomWithWheel, { passive: false });
new ResizeObserver(rescale).observe(viewport);

const ZOOMS = { in: panzoom.zoomIn, out: panzoom.zoomOut, fit: panzoom.reset };
on("click", "[data-zoom]", (button) => ZOOMS[button.dataset.zoom]({ animate: false }));
