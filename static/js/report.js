// The after-action report: printing it, and sizing what is on its maps.
import { on } from "./dom.js";

const PAPER_PX = [680, 450]; // the room that each of two maps has on a page
const TOKENS = 0.8; // of their size on a screen
const MARGIN = 170; // two hexes

const maps = [...document.querySelectorAll(".sheet-map")].map((host) => host.shadowRoot.querySelector("#map > svg"));

/** A hex map may be far larger than the battle, so both are cut to where there are counters. */
function cut() {
  const boxes = maps.map((svg) => svg.querySelector("#pieces").getBBox()).filter((box) => box.width);
  if (!boxes.length) return;
  const { width, height } = maps[0].viewBox.baseVal;
  const left = Math.max(0, Math.min(...boxes.map((box) => box.x)) - MARGIN);
  const top = Math.max(0, Math.min(...boxes.map((box) => box.y)) - MARGIN);
  const right = Math.min(width, Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN);
  const bottom = Math.min(height, Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN);
  for (const svg of maps) svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
}

const hexes = "grid" in maps[0].dataset;
if (hexes) cut();
for (const svg of maps) {
  const { width, height } = svg.viewBox.baseVal;
  // Counters need a whole page to be read.
  const scale = Math.min(PAPER_PX[0] / width, ((hexes ? 1.95 : 1) * PAPER_PX[1]) / height);
  svg.parentElement.style.setProperty("--px", TOKENS / scale);
  svg.parentElement.style.maxWidth = `${scale * width}px`;
}

on("click", "#print", () => print());
on("change", "#viewpoint", ({ value }) => (location.search = new URLSearchParams({ as: value })));
