// The card that shows a command's odds before it is sent. The server draws it; this only says which command.
import { $, on } from "./dom.js";
import { tableUrl } from "./sending.js";

const card = $("#card");
const form = () => $("#card-form");
let shown = null;

function show(group, command) {
  shown = { group, command };
  const values = { group, command: JSON.stringify(command) };
  return htmx.ajax("GET", `${tableUrl}/card`, { source: card, target: card, swap: "none", values });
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
  const to = [centre[0] + distance * Math.sin(angle), centre[1] - distance * Math.cos(angle)];
  show(shown.group, { ...shown.command, to, heading: undefined });
  return true;
}

on("click", "[data-group]", (button) => show(button.dataset.group, JSON.parse(button.value)));
on("click", "[data-close]", closeCard);
on("input", "#card [data-field]", (input) => show(shown.group, { ...shown.command, [input.dataset.field]: Number(input.value) }));

// What is sent is what was last chosen, even if its odds are still on their way.
on("htmx:config:request", "#card-form", (_, { detail: { ctx } }) => ctx.request.body.set("command", JSON.stringify(shown.command)));
on("htmx:after:request", "#card-form, #commands", (_, { detail: { ctx } }) => {
  if (ctx.response.status === 204 && ctx.request.body.get("command") === JSON.stringify(shown?.command)) closeCard();
});

on("htmx:after:settle", "#controls", () => {
  if (shown && !form()?.classList.contains("htmx-request")) show(shown.group, shown.command);
});

on("htmx:after:swap", "#card", () => {
  if (!form()) return void (shown = null);
  // Keep off whatever the card is about.
  card.classList.remove("aside");
  const about = ($("#preview .reach") ?? $("#preview .goal"))?.getBoundingClientRect();
  const box = card.getBoundingClientRect();
  card.classList.toggle("aside", Boolean(about) && about.right + 30 > box.left && about.bottom + 30 > box.top);
});
