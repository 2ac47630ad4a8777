// Which tool is in use, and the GM's placing and rewinding. ink.js has the ruler, pings and drawing.
import { closeCard } from "./card.js";
import { $, on } from "./dom.js";
import { grid, hexAt } from "./hexes.js";
import { send } from "./sending.js";

const HINTS = {
  place: "Point at a unit, then at where it goes.",
  rewind: "In the log, choose the last entry that should stand.",
};
const table = $("#table");
let held = null; // the unit being placed

export function use(tool = "") {
  held = null;
  table.dataset.using = tool || table.dataset.resting || "";
  for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  $("#hint").hidden = !tool;
  $("#hint").textContent = HINTS[tool] ?? "";
  if (tool) closeCard();
}

/** The tool that is in use when no other is. */
export function rest(tool) {
  if (tool === (table.dataset.resting ?? "")) return;
  table.dataset.resting = tool;
  use();
  if (tool) closeCard();
}

/** Says whether a tool took the click. */
export function toolPoint(point, unit) {
  if (table.dataset.using === "hand") {
    document.dispatchEvent(new CustomEvent("hand:point", { detail: { point } }));
  } else if (table.dataset.using !== "place") {
    return false;
  } else if (held) {
    send({ type: "place", unit: held, position: grid ? (hexAt(point) ?? "") : point });
    use();
  } else if (unit) {
    held = unit;
    $("#hint").textContent = "Now point at where it goes.";
  }
  return true;
}

on("click", "[data-tool]", (button) => use(table.dataset.using === button.dataset.tool ? "" : button.dataset.tool));
on("click", ".rewind, [data-group]", () => setTimeout(use));
