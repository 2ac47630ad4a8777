// Which tool is in use, and the GM's placing, adding and rewinding. ink.js has the ruler, pings and drawing.
import { closeCard } from "./card.js";
import { $, on } from "./dom.js";
import { grid, hexAt } from "./hexes.js";
import { send, tableUrl } from "./sending.js";

const HINTS = {
  place: "Point at a unit, then at where it goes.",
  add: "Point at where they come on.",
  rewind: "In the log, choose the last entry that should stand.",
};
const table = $("#table");
let held = null; // the unit being placed, or the form for those being added

export function use(tool = "") {
  held = null;
  table.dataset.using = tool;
  for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  $("#hint").hidden = !tool;
  $("#hint").textContent = HINTS[tool] ?? "";
  if (tool) closeCard();
}

/** Says whether a tool took the click. */
export function toolPoint(point, unit) {
  if (table.dataset.using === "add") {
    const values = { ...held, "set.position": JSON.stringify(point) };
    htmx.ajax("POST", `${tableUrl}/commands`, { source: $("#commands"), values });
    use();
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
on("click", "[data-point]", ({ form }) => {
  if (!form.reportValidity()) return;
  $("#dialog").close();
  use("add");
  held = Object.fromEntries(new FormData(form));
});
on("click", ".rewind, [data-group]", () => setTimeout(use));
