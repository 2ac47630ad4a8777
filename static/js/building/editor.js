// The map's editor: choosing a tool, and telling it what one finger or the mouse does. Two fingers still pan and zoom.
import { $, on } from "../dom.js";
import { centre, grid, hexesIn } from "../hexes.js";
import { inView, pixels, pointAt, SLIP_PX, viewport } from "../map.js";
import { aligner } from "./aligning.js";
import * as cells from "./cells.js";
import { pictureBox, recallView, save } from "./saving.js";
import * as shapes from "./shapes.js";
import { say } from "./sketch.js";

const LEGIBLE = 0.5; // screen pixels to a unit, for the hexes' numbers
const brushes = grid ? cells : shapes;
const TOOLS = {
  move: () => say("Your map.", pictureBox() ? "The rules go by what is painted, not by the picture. Choose a brush." : "Upload a picture, or choose a brush and paint.") ?? { grips: () => false },
  erase: brushes.eraser,
  scale: shapes.scale,
  align: aligner,
};
let tool;
let press; // the pointer that is down, where it has been, and whether the tool has it

function use(name, button = null, make = TOOLS[name]) {
  tool?.stop?.();
  $("#editor").dataset.using = name;
  for (const each of document.querySelectorAll("[data-use][aria-pressed], [data-brush]")) each.ariaPressed = each === button || each.dataset.use === name;
  $("#erased").hidden = name !== "erase";
  $("#painting").hidden = name === "align";
  $("#aligning")?.toggleAttribute("hidden", name !== "align");
  tool = make();
}

on("click", "[data-use]", (button) => {
  use(button.dataset.use);
  viewport.scrollIntoView({ block: "nearest" });
});
on("click", "[data-brush]", (button) => use("paint", button, () => brushes.brush(JSON.parse(button.dataset.brush))));
on("click", "#finish", () => tool.finish());
on("click", "#undo", () => save({ type: "undo" }));
on("click", "#wipe", () => save({ type: "erase", points: null }));
on("click", "[data-map]", ({ dataset, ariaPressed }) => ariaPressed === "true" || save({ type: "use_map", map: dataset.map || null }, { query: `?laid=${dataset.laid}` }));
on("submit", "[data-command]", (form, event) => {
  event.preventDefault();
  const values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, name === "top" ? value : Number(value)]));
  const { width } = $("#map > svg").viewBox.baseVal;
  save(form.dataset.command === "width" ? { type: "set_scale", points: [[0, 0], [width, 0]], distance: values.width } : { type: form.dataset.command, ...values });
});

document.addEventListener("keydown", (event) => {
  if ($("dialog[open]") || event.target.matches("input, select")) return;
  if (event.key === "Escape") use("move");
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) $("#undo").click();
  else if (event.key === "Enter" && !$("#finish").hidden) tool.finish(event.preventDefault());
});

viewport.parentElement.addEventListener("pointerdown", (event) => {
  if (!event.isTrusted || event.button || !viewport.contains(event.target) || event.target.closest(".zoom")) return;
  if (press) {
    // A second finger: the map is to be moved after all, so Panzoom must hear of the first.
    if (press.gripped) viewport.dispatchEvent(new PointerEvent("pointerdown", press.latest));
    return slip();
  }
  if (!event.isPrimary) return;
  press = { first: event, latest: event, stroke: [pointAt(event)], gripped: tool.grips?.(pointAt(event)) ?? true };
  if (press.gripped) event.stopPropagation();
}, true);

function slip() {
  if (press) tool.slip?.();
  press = undefined;
}

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== press?.first.pointerId) return tool.hover?.(pointAt(event));
  press.latest = event;
  press.moved ||= Math.hypot(event.clientX - press.first.clientX, event.clientY - press.first.clientY) > SLIP_PX;
  press.stroke.push(pointAt(event));
  if (press.moved && press.gripped) tool.drag?.(press.stroke);
});
document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== press?.first.pointerId) return;
  const { moved, gripped, stroke } = press;
  press = undefined;
  if (!moved) tool.tap?.(stroke[0]);
  else if (gripped) tool.drop?.(stroke);
});
document.addEventListener("pointercancel", slip);

let numbering;

function refresh() {
  $("#undo").disabled = $("#regions").dataset.undo !== "true";
  if (!grid) return;
  clearTimeout(numbering);
  numbering = setTimeout(() => {
    const hexes = pixels() < LEGIBLE ? [] : hexesIn(...inView());
    $("#labels").innerHTML = hexes.map((hex) => `<text transform="translate(${centre(hex)})" y="-31">${hex}</text>`).join("");
  }, 60);
}

document.addEventListener("drawn", refresh);
$("#map").addEventListener("panzoomchange", refresh);

const laid = pictureBox() && new URLSearchParams(location.search).get("laid");
history.replaceState(null, "", location.pathname);
use(grid && laid ? "align" : laid === "picture" ? "scale" : "move");
recallView();
refresh();
