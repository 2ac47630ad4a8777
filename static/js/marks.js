// Drawing on a hex map: labels, the hex under the pointer, and the hexes that an entry, a card or a decision is about.
import { $, on } from "./dom.js";
import { ACROSS, centre, grid, hexAt, hexesIn, line, outline } from "./hexes.js";
import { inView, lookAt, pixels, pointAt, viewport } from "./map.js";

// Screen pixels across a hex.
const READABLE = 58;
const SYMBOLS = 26;
const OPENING = 72;

function draw(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

export function reveal(hex) {
  const [[left, top], [right, bottom]] = inView();
  const [x, y] = centre(hex);
  if (x < left + ACROSS || x > right - ACROSS || y < top + ACROSS || y > bottom - ACROSS) lookAt([x, y]);
}

function shapes({ dataset }, number) {
  const places = dataset.places.split(" ");
  const [x, y] = centre(places[0]);
  return [
    draw("path", { class: "spot", d: places.map(outline).join("") }),
    ...JSON.parse(dataset.paths).map((path) => draw("path", { class: "arrow", d: line(path) })),
    ...(number ? [draw("text", { x: x - 30 + 22 * ((number - 1) % 3), y: y - 26 }, number)] : []),
  ];
}

export const clearMarks = () => $("#marks").replaceChildren();

function mark(element) {
  $("#marks").replaceChildren(...shapes(element));
  reveal(element.dataset.places.split(" ")[0]);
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

/** Open on the front line, close enough to read. */
function begin() {
  const counters = [...document.querySelectorAll("#counters [data-hex]")];
  const enemies = counters.filter((counter) => !counter.dataset.formation);
  const hexes = (enemies.length ? enemies : counters).map((counter) => counter.dataset.hex).sort();
  if (hexes.length && pixels() * ACROSS < READABLE) lookAt(centre(hexes[hexes.length >> 1]), OPENING / ACROSS);
  // Panzoom draws on the next frame.
  requestAnimationFrame(label);
}

if (grid) {
  let begun = false;
  on("htmx:after:settle", "#pieces", () => {
    if (begun) return labelSoon();
    begun = true;
    begin();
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
    clearMarks();
    if (decision?.dataset.places) mark(decision.querySelector("[data-places]:has(:checked)") ?? decision);
  });

  on("htmx:after:settle", "#recap", () => {
    const news = [...document.querySelectorAll("#recap [data-places]")];
    if (news.length) $("#marks").replaceChildren(...news.flatMap((entry, n) => shapes(entry, n + 1)));
  });
}
