// The table page: what pointing and keys mean.
import { closeCard, offerPoint } from "./card.js";
import "./connection.js";
import { $, on } from "./dom.js";
import { onPoint } from "./map.js";
import { toolPoint, use } from "./tools.js";

onPoint((point, unit) => {
  if (toolPoint(point, unit)) return;
  const aimed = unit && $(`#controls [data-target="${unit}"]`);
  if (!aimed && offerPoint(point)) return;
  if (!unit) return;
  document.getElementById(`sheet-${unit}`)?.toggleAttribute("open", true);
  (aimed || $(`#controls [data-unit="${unit}"]`))?.click();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("dialog[open]")) return;
  if (event.key === "Escape") {
    closeCard();
    return use();
  }
  if (event.target.matches("input:not([type=range], [type=checkbox]), select, textarea")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Enter presses the button that has the focus, unless that is the one which opened the card.
  if (key === "Enter" && event.target.matches("a, summary, button:not([data-group])")) return;
  const button = $(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// The log keeps to its foot, so an entry that opens would grow up and out of sight.
document.addEventListener("toggle", ({ target }) => {
  if (target.open && target.closest("#log")) target.firstElementChild.scrollIntoView({ block: "nearest" });
}, true);

on("click", "#headcount", () => $("#people").showModal());
on("change", "[data-viewpoint]", (select) => (location.search = new URLSearchParams({ as: select.value })));

if (location.hash === "#people") {
  history.replaceState(null, "", location.pathname);
  $("#people").showModal();
}
