// The card that shows a command's odds before it is sent. The server draws it; this only says which command.
import { $, on } from "./dom.js";
import { lookAt, pixels } from "./map.js";
import { frame } from "./marks.js";
import { tableUrl } from "./sending.js";

const LEAST_REACH_PX = 45;
const card = $("#card");
const form = () => $("#card-form");
let shown = null; // { at, unit, group, command }, any of which may be missing
let byKeyboard = false;
let framed;

export function show(wanted) {
  // Until the new card comes, the old one must not send something that it does not show.
  if (wanted.group !== shown?.group || wanted.at !== shown?.at || wanted.unit !== shown?.unit) $("#confirm")?.toggleAttribute("disabled", true);
  shown = wanted;
  const values = JSON.parse(JSON.stringify({ ...wanted, command: JSON.stringify(wanted.command) }));
  return htmx.ajax("GET", `${tableUrl}/card`, { source: card, target: card, swap: "none", values });
}

export const vary = (fields) => show({ ...shown, command: { ...shown.command, ...fields } });

/** While a destination is wanted, an unlit hex with none of one's own in it is tried too, for the reason why not. */
export function showHex(at) {
  const own = $(`#counters [data-hex="${at}"]:not([data-formation=""])`);
  return $("#preview .lit") && !own ? vary({ to: at }) : show({ at });
}

export function closeCard() {
  shown = null;
  htmx.trigger(card, "htmx:abort");
  card.replaceChildren();
  $("#preview").replaceChildren();
}

/** If the open card wants a place, give it the nearest within reach. */
export function offerPoint([x, y]) {
  if (!form()?.dataset.reach) return false;
  const { centre, radius, heading, width } = JSON.parse(form().dataset.reach);
  const [dx, dy] = [x - centre[0], y - centre[1]];
  const off = (((Math.atan2(dx, -dy) * 180) / Math.PI - heading + 900) % 360) - 180;
  const angle = ((heading + Math.max(-width / 2, Math.min(width / 2, off))) * Math.PI) / 180;
  const distance = Math.min(radius, Math.hypot(dx, dy));
  vary({ to: [centre[0] + distance * Math.sin(angle), centre[1] - distance * Math.cos(angle)], heading: undefined });
  return true;
}

/** After a click Enter should confirm, not press the same button again. Keyboard users get the focus moved instead. */
function yieldFocus(button, event) {
  byKeyboard = event.detail === 0 && document.activeElement === button && !card.contains(button);
  if (event.detail) button.blur?.();
}

on("click", "[data-group]", (button, event) => {
  const { at, unit, group } = button.dataset;
  yieldFocus(button, event);
  if (at) frame([at]);
  show({ at, unit: $("[data-card]") ? unit : undefined, group, command: JSON.parse(button.value) });
});
on("click", "[data-set]", (element, event) => {
  yieldFocus(element, event);
  vary(JSON.parse(element.dataset.set));
});
on("click", "[data-close]", closeCard);
on("input", "#card [data-field]", (input) => vary({ [input.dataset.field]: Number(input.value) }));

// What is sent is what was last chosen, even if its odds are still on their way.
on("htmx:config:request", "#card-form", (_, { detail: { ctx } }) => ctx.request.body.set("command", JSON.stringify(shown.command)));
on("htmx:after:request", "#card-form, #commands", (_, { detail: { ctx } }) => {
  if (ctx.response.status === 204 && ctx.request.body.get("command") === JSON.stringify(shown?.command)) closeCard();
});

on("htmx:after:settle", "#controls", () => {
  if (form()?.classList.contains("htmx-request")) return;
  if ($(".decision") && shown?.command) closeCard();
  else if (shown) show(shown);
});

on("htmx:after:swap", "#card", () => {
  if (!form()) return void (shown = null);
  const command = form().querySelector("[name=command][type=hidden]")?.value;
  shown = { at: shown?.at, unit: shown?.unit, group: form().dataset.showing || undefined, command: command && JSON.parse(command) };
  if (form().dataset.frame && framed !== shown.at) frame(form().dataset.frame.split(" "));
  framed = form().dataset.frame && shown.at;
  if (byKeyboard) $("#confirm")?.focus();
  byKeyboard = false;
  const reach = form().dataset.reach && JSON.parse(form().dataset.reach);
  if (reach && !$(".dragging") && reach.radius * pixels() < LEAST_REACH_PX) lookAt(reach.centre, (2 * LEAST_REACH_PX) / reach.radius);
  // Keep off whatever the card is about.
  card.classList.remove("aside");
  const about = ($("#preview .reach") ?? $("#preview .goal"))?.getBoundingClientRect();
  const box = card.getBoundingClientRect();
  card.classList.toggle("aside", Boolean(about) && about.right + 30 > box.left && about.bottom + 30 > box.top);
});
