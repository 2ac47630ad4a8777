// Panning and zooming, and where on the map a pointer is.
import { $, on } from "./dom.js";

const SLIP_PX = 6; // a press that moves further is a drag, not a click
const map = $("#map");
const svg = map.querySelector("svg");
const { width } = svg.viewBox.baseVal;

export const measure = svg.dataset.measure;
export const viewport = map.parentElement;

const panzoom = Panzoom(map, { canvas: true, minScale: 0.6, maxScale: 12, step: 0.35, cursor: "", exclude: [$(".zoom")] });

export function pointAt({ clientX, clientY }) {
  const ground = $("#ground").getBoundingClientRect();
  return [clientX - ground.left, clientY - ground.top].map((px) => Math.round((10 * px * width) / ground.width) / 10);
}

/** Clicks and taps on the map, with the place and the unit there, if any. */
export function onPoint(handle) {
  let press;
  viewport.addEventListener("pointerdown", (event) => (press = event), true);
  viewport.addEventListener("click", (event) => {
    if (event.target.closest(".zoom") || !press) return;
    if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLIP_PX) return;
    handle(pointAt(event), press.target.closest("[data-piece]")?.dataset.piece);
  });
}

function rescale() {
  const perPixel = width / $("#ground").getBoundingClientRect().width;
  map.style.setProperty("--px", perPixel * (viewport.clientWidth < 500 ? 0.75 : 1));
  const decade = 10 ** Math.floor(Math.log10(130 * perPixel));
  const length = [5, 2, 1].map((step) => step * decade).find((each) => each <= 130 * perPixel);
  $("#scale").textContent = `${length} ${measure}`;
  $("#scale").style.width = `${length / perPixel}px`;
}

// Left on, `will-change` would keep the map blurred after a zoom.
map.addEventListener("panzoomstart", () => map.classList.add("moving"));
map.addEventListener("panzoomend", () => map.classList.remove("moving"));
map.addEventListener("panzoomchange", rescale);
viewport.addEventListener("wheel", panzoom.zoomWithWheel, { passive: false });
new ResizeObserver(rescale).observe(viewport);

const ZOOMS = { in: panzoom.zoomIn, out: panzoom.zoomOut, fit: panzoom.reset };
on("click", "[data-zoom]", (button) => ZOOMS[button.dataset.zoom]({ animate: false }));
