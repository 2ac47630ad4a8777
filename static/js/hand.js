// The GM's panel beside the map. While it shows Add or Units, pointing and dragging on the map are the GM's.
import { marker } from "./arrivals.js";
import { $, on } from "./dom.js";
import { grid, hexAt } from "./hexes.js";
import { pointAt, SLIP_PX, viewport } from "./map.js";
import { draw } from "./marks.js";
import { send, tableUrl } from "./sending.js";
import { rest, use } from "./tools.js";

const REFRESH_MS = 120;
const FINGER_PX = 20;
const table = $("#table");
const panel = Object.assign(document.createElement("aside"), { id: "hand", hidden: true });
const chosen = draw("g", { id: "chosen" });
panel.setAttribute("hx-sync", "this:replace");
table.append(panel);
$("#pieces").after(chosen);

let showing = ""; // the panel's address
let touched = false; // something has been typed that a refresh would lose
let recruiting = new FormData();
let scrolled;
let timer;
let drag;

const tab = () => (panel.hidden ? "" : panel.querySelector("[data-tab-shown]")?.dataset.tabShown);
const armed = () => panel.querySelector(':is([data-kind], [data-moves])[aria-pressed="true"]');
const placeOf = (point) => (grid ? (hexAt(point) ?? "") : point);

function open(path, again = false) {
  clearTimeout(timer);
  scrolled = path === showing ? panel.querySelector(".leaf")?.scrollTop : 0;
  [showing, touched] = [path, false];
  panel.hidden = !path;
  $("#gm-tools [data-hand]").ariaPressed = Boolean(path);
  if (path) return htmx.ajax("GET", `${tableUrl}/hand/${path}`, { source: panel, target: panel, swap: again ? "innerMorph" : "innerHTML" });
  panel.replaceChildren();
  chosen.replaceChildren();
  rest("");
}

function refresh() {
  clearTimeout(timer);
  const busy = () => touched || armed() || drag || panel.querySelector("[data-dials] :focus");
  timer = setTimeout(() => showing && !busy() && open(showing, !panel.querySelector("[data-dials]")), REFRESH_MS);
}

function arm(button) {
  for (const each of panel.querySelectorAll("[data-kind], [data-moves]")) each.ariaPressed = each === button;
  use();
  $("#hint").hidden = !button;
  if (button) $("#hint").textContent = button.dataset.kind ? `Point at where each ${button.firstChild.textContent} goes.` : "Point at where it goes.";
}

function showSide() {
  const form = $("#recruit");
  recruiting = new FormData(form);
  panel.querySelector(".palette").className = `palette ${form.querySelector("[name=side]:checked").parentElement.className}`;
  form.elements.group?.setAttribute("list", `groups-${recruiting.get("side")}`);
}

function add(kind, point) {
  const form = $("#recruit");
  if (!form.checkValidity()) return void (($("#recruit-more").open = true), form.reportValidity());
  const { count, arrives, hidden, owner, ...named } = Object.fromEntries(new FormData(form));
  const unit = { ...named, kind, position: placeOf(point), count: Number(count), arrives: Number(arrives), hidden: Boolean(hidden), owner: owner || null };
  send({ type: "add_units", units: [unit] });
}

function move(id, isMarker, point) {
  send({ type: isMarker ? "edit_unit" : "place", unit: id, position: placeOf(point) });
}

document.addEventListener("hand:point", ({ detail: { point } }) => {
  const { kind, moves, marker: isMarker } = armed()?.dataset ?? {};
  if (kind) return add(kind, point);
  if (moves) return void (move(moves, isMarker !== undefined, point), arm());
  const id = pressed?.dataset.marker ?? pressed?.dataset.piece;
  if (grid && hexAt(point) && (id || tab() === "units")) open(`units?at=${hexAt(point)}`);
  else if (id) open(`units?piece=${id}`);
});

/** On a phone a figure is smaller than a finger. */
function underFinger({ pointerType, clientX, clientY }) {
  if (grid || pointerType !== "touch") return;
  const gap = (piece) => Math.hypot(piece.getScreenCTM().e - clientX, piece.getScreenCTM().f - clientY);
  return [...viewport.querySelectorAll("[data-piece]")].filter((piece) => gap(piece) < FINGER_PX).sort((one, other) => gap(one) - gap(other))[0];
}

// Dragging, from the palette or of what is on the map already.
let pressed;
viewport.addEventListener("pointerdown", (event) => {
  if (event.button || !event.isPrimary || table.dataset.using !== "hand" || event.target.closest(".zoom")) return;
  pressed = event.target.closest("[data-piece], [data-marker]") ?? underFinger(event);
  if (!pressed) return;
  // Or the map would pan.
  event.stopPropagation();
  const { piece, marker: id } = pressed.dataset;
  drag = { press: event, label: [...pressed.querySelectorAll("text")].map((each) => each.textContent).sort((a, b) => b.length - a.length)[0], drop: (point) => move(id ?? piece, id, point) };
}, true);
on("pointerdown", "#hand [data-kind]", (button, event) => {
  if (!event.button) drag = { press: event, label: button.firstChild.textContent, drop: (point) => add(button.dataset.kind, point) };
});
document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.press.pointerId) return;
  if (!drag.ghost && Math.hypot(event.clientX - drag.press.clientX, event.clientY - drag.press.clientY) <= SLIP_PX) return;
  drag.ghost ??= document.body.appendChild(Object.assign(document.createElement("div"), { className: "carried", textContent: drag.label }));
  drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, (event) => {
    if (event.pointerId !== drag?.press.pointerId) return;
    const { ghost, drop } = drag;
    drag = null;
    ghost?.remove();
    const under = ghost && type === "pointerup" && document.elementFromPoint(event.clientX, event.clientY);
    if (under && under.closest(".stage") && !under.closest(".zoom, button")) drop(pointAt(event));
  });
}

on("click", "[data-hand]", (button) => {
  $("#dialog").close();
  open(button.closest("#gm-tools") && showing ? "" : button.dataset.hand);
});
on("click", "#hand :is([data-kind], [data-moves])", (button) => arm(armed() === button ? null : button));
// Playing a move needs the map.
on("click", "#controls [data-group]", () => table.dataset.resting && open(""));
on("input", "#recruit", showSide);
on("submit", "#recruit", (_, event) => event.preventDefault());
on("input", "#hand [hx-post]", () => (touched = true));
on("click", "#hand summary", () => (touched = true));
on("input", "#hand-search", (input) => open(`units?${new URLSearchParams({ q: input.value })}`, true));
document.addEventListener("keydown", (event) => event.key === "Escape" && armed() && arm());

on("htmx:after:settle", "#hand", (_, { target }) => {
  if (target !== panel || panel.hidden) return;
  rest(["add", "units"].includes(tab()) ? "hand" : "");
  panel.querySelector(".leaf").scrollTop = scrolled;
  const position = panel.querySelector("[data-position]")?.dataset.position;
  chosen.replaceChildren(...(position ? [marker(JSON.parse(position), {}, draw("circle", { r: 28 }))] : []));
  const form = $("#recruit");
  if (!form) return;
  for (const [name, value] of recruiting) {
    if (name === "hidden") form.elements.hidden.checked = true;
    else form.elements[name].value = value;
  }
  if (form.elements.arrives.selectedIndex < 0) form.elements.arrives.value = "";
  $("#recruit-more").open = ["name", "group", "owner"].some((name) => recruiting.get(name)) || recruiting.get("count") > 1;
  showSide();
});
on("htmx:after:request", "#commands", () => panel.contains(document.activeElement) && ((touched = false), tab() !== "add" && refresh()));
on("htmx:after:settle", "#controls", () => tab() !== "add" && refresh());

// Only what was changed is sent, so that saving does not undo what play has done since the form was drawn.
on("htmx:config:request", "[data-dials]", (form, { detail: { ctx } }) => {
  for (const input of form.querySelectorAll('[name*=".changes."]')) {
    const ticks = input.type === "checkbox";
    const same = ticks ? input.checked === input.defaultChecked : (input.selectedOptions?.[0].defaultSelected ?? input.value === input.defaultValue);
    if (same) ctx.request.body.delete(input.name);
    else if (ticks) ctx.request.body.set(input.name, input.checked);
  }
});
on("htmx:after:request", "#hand [hx-post]", (form, { detail: { ctx } }) => {
  if (ctx.response.status !== 204) return;
  if (!form.matches("[data-dials]")) form.reset?.();
  document.activeElement.blur();
  touched = false;
  refresh();
});

if ($("#gm-tools [data-opens]")) open("add");
