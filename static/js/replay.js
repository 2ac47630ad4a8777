// Stepping through a game. The server draws each step; this only says which one, and which is on show.
import { $, notice, on } from "./dom.js";
import "./jump.js";
import { onPoint } from "./map.js";
import { clearMarks, mark } from "./marks.js";

const STEP_MS = 1100;
const { url, as } = $("#table").dataset;
const slider = $("#slider");
let shown; // a step's number
let wanted; // { step } or { entry }
let asking;
let playing;
let timer;

const last = () => Number(slider.max);

function showPlace() {
  $("#counter").textContent = `${slider.value} / ${last()}`;
  for (const button of [$("#first"), $("#back")]) button.ariaDisabled = slider.value === "0" || null;
  for (const button of [$("#last"), $("#forward")]) button.ariaDisabled = slider.value === slider.max || null;
  $("#turn").selectedIndex = [...$("#turn").options].findLastIndex((option) => Number(option.value) <= slider.valueAsNumber);
}

function settle() {
  slider.value = shown;
  showPlace();
  clearMarks();
  const about = [...document.querySelectorAll(".now [data-places]")].map((entry) => entry.dataset);
  if (about.length) mark({ dataset: { places: about.map((each) => each.places).join(" "), paths: JSON.stringify(about.flatMap((each) => JSON.parse(each.paths))) } });
  $(".scroller").scrollTop = 0;
  for (const control of document.querySelectorAll("aside :is(button, input, select)")) control.disabled = true;
  clearTimeout(timer);
  if (playing && shown < last()) timer = setTimeout(() => go(shown + 1), STEP_MS / $("#speed").value);
  else {
    play(false);
    // Browsers limit how often the address may change.
    timer = setTimeout(() => history.replaceState(null, "", `?${new URLSearchParams({ as, step: shown })}`), 300);
  }
}

/** One request is in flight at a time, for the latest step wanted, since each answer builds on the one before. */
async function ask(next) {
  wanted = next;
  if (asking) return;
  asking = true;
  for (let sent; sent !== wanted; ) {
    const before = $("#caption [data-step]");
    const values = { ...(sent = wanted), as, ...(shown !== undefined && { from: shown }) };
    await htmx.ajax("GET", `${url}/replay/step`, { source: $("#caption"), target: "#caption", swap: "none", values });
    const now = $("#caption [data-step]");
    if (now === before) {
      playing = false;
      if (!$("#notice").matches(":popover-open")) notice("That step did not come. Check your connection and try again.");
    } else [shown, slider.max] = [Number(now.dataset.step), now.dataset.last];
  }
  asking = false;
  if (shown !== undefined) settle();
}

function go(step) {
  slider.value = step;
  showPlace();
  ask({ step: slider.value });
}

function play(now) {
  playing = now;
  clearTimeout(timer);
  $("#play").classList.toggle("playing", playing);
  $("#play").ariaLabel = playing ? "Pause" : "Play";
  if (playing) go(shown >= last() ? 0 : slider.valueAsNumber + 1);
}

function stopAt(step) {
  play(false);
  go(step);
}

const MOVES = { first: () => 0, back: () => slider.valueAsNumber - 1, forward: () => slider.valueAsNumber + 1, last };
on("click", "#first, #back, #forward, #last", ({ id }) => stopAt(MOVES[id]()));
on("click", "#play", () => (playing ? stopAt(slider.value) : play(true)));
on("click", "[data-go]", (button) => go(button.dataset.go));
on("input", "#slider, #turn", ({ value }) => stopAt(value));
on("click", "#jump", (link, event) => {
  event.preventDefault();
  play(false);
  ask({ entry: link.dataset.entry });
});
on("change", "#viewpoint", ({ value }) => (location.search = new URLSearchParams({ as: value, was: as, step: shown })));
onPoint((_, piece) => document.getElementById(`sheet-${piece?.dataset.piece}`)?.toggleAttribute("open", true));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (event.key === " " && event.target.matches("button, summary")) return;
  const button = $(`.transport [aria-keyshortcuts="${event.code}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

go(slider.value);
