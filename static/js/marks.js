// Drawing on a hex map: labels, the hex under the pointer, and the hexes that an entry, a card or a decision is about.
import { $, on } from "./dom.js";
import { ACROSS, centre, grid, hexAt, hexesIn, line, outline } from "./hexes.js";
import { inView, lookAt, pixels, pointAt, viewport } from "./map.js";

// Screen pixels across a hex.
const READABLE = 58;
const SYMBOLS = 26;
const OPENING = 72;
const CLEARANCE = 80; // pixels that the prompt and the buttons take

export function draw(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

/** Bring those hexes into view, clear of the prompt and the buttons, zooming out only if they need it. */
export function frame(hexes) {
  const [xs, ys] = [0, 1].map((axis) => hexes.map((hex) => centre(hex)[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const [[west, north], [east, south]] = inView();
  const margin = ACROSS / 2 + (viewport.clientWidth < 500 ? 0 : CLEARANCE / pixels());
  if (left > west + ACROSS / 2 && right < east - ACROSS / 2 && top > north + margin && bottom < south - margin) return;
  const room = Math.min(viewport.clientWidth / (right - left + 2 * ACROSS), (viewport.clientHeight - CLEARANCE) / (bottom - top + 2 * ACROSS));
  lookAt([(left + right) / 2, (top + bottom) / 2], Math.min(pixels(), room));
}

const placesOf = (element) => element.dataset.places.split(" ");

function shapes(element) {
  return [
    draw("path", { class: "spot", d: placesOf(element).map(outline).join("") }),
    ...JSON.parse(element.dataset.paths).map((path) => draw("path", { class: "arrow", d: line(path) })),
  ];
}

export function clearMarks() {
  $("#marks").replaceChildren();
  $("#news").replaceChildren();
}

export function mark(element) {
  $("#marks").replaceChildren(...shapes(element));
  frame(placesOf(element));
}

/** What has happened since, numbered as in its list. */
function markNews() {
  const news = [...document.querySelectorAll("#recap [data-places]")];
  const numbers = Map.groupBy(news.keys(), (n) => placesOf(news[n])[0]);
  const label = ([hex, all]) => draw("text", { x: centre(hex)[0], y: centre(hex)[1] - 30 }, all.map((n) => n + 1).join(" "));
  $("#news").replaceChildren(...news.flatMap(shapes), ...[...numbers].map(label));
  if (news.length && !$(".decision")) frame([...numbers.keys()]);
}

/** Only the labels and counters in view are drawn in full, since a large map has thousands. */
function label() {
  const across = pixels() * ACROSS;
  $("#map").classList.toggle("far", across < READABLE);
  $("#map").classList.toggle("distant", across < SYMBOLS);
  const hexes = across < SYMBOLS ? [] : hexesIn(...inView());
  $("#labels").replaceChildren(...(across < READABLE ? [] : hexes).map((hex) => draw("text", { x: centre(hex)[0], y: centre(hex)[1] - 33 }, hex)));
  const shown = new Set(hexes);
  for (const counter of document.querySelectorAll(".many > *")) counter.toggleAttribute("data-near", shown.has(counter.dataset.hex));
}

let settling;
function labelSoon() {
  clearTimeout(settling);
  settling = setTimeout(label, 60);
}

/** Open close enough to read: on what must be decided, or has happened, or else on the front line. */
function begin() {
  const counters = [...document.querySelectorAll("#counters [data-hex]")];
  const enemies = counters.filter((counter) => !counter.dataset.formation);
  const hexes = (enemies.length ? enemies : counters).map((counter) => counter.dataset.hex).sort();
  const pressing = $(".decision[data-places]") ?? $("#recap [data-places]");
  const at = pressing ? placesOf(pressing)[0] : hexes[hexes.length >> 1];
  if (at && pixels() * ACROSS < READABLE) lookAt(centre(at), OPENING / ACROSS);
  // Panzoom draws on the next frame.
  requestAnimationFrame(label);
  return Boolean(at);
}

if (grid) {
  let begun = false;
  on("htmx:after:settle", "#pieces", () => {
    // The map must not jump when a GM drops the first counter on it.
    begun ||= Boolean($("#hand:not([hidden]) .palette"));
    if (begun) labelSoon();
    else begun = begin();
  });
  $("#map").addEventListener("panzoomchange", labelSoon);
  viewport.addEventListener("pointermove", (event) => {
    const hex = event.pointerType === "mouse" && !event.buttons && hexAt(pointAt(event));
    const way = event.target.dataset?.way;
    const d = hex ? outline(hex) : "";
    if ($("#pointer").getAttribute("d") === d) return;
    $("#pointer").setAttribute("d", d);
    $("#preview .trail")?.remove();
    if (way) $("#preview").append(draw("path", { class: "trail", d: line(way.split(" ")) }));
  });

  on("click", "[data-places]", mark);
  on("focusin", "[data-places]", mark);
  on("click", "[data-show-formation]", ({ dataset }) => {
    const counters = document.querySelectorAll(`#counters [data-formation="${dataset.showFormation}"]`);
    const places = [...counters].map((counter) => counter.dataset.hex).join(" ");
    if (places) mark({ dataset: { places, paths: "[]" } });
  });

  let deciding;
  on("htmx:after:settle", "#controls", () => {
    const decision = $(".decision");
    if (decision?.id === deciding) return;
    deciding = decision?.id;
    $("#marks").replaceChildren();
    decision?.scrollIntoView({ block: "nearest" });
    if (decision?.dataset.places) mark(decision.querySelector("[data-places]:has(:checked)") ?? decision);
  });

  on("htmx:after:settle", "#recap", markNews);
}
