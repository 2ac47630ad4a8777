// Pings and rulers: sending one's own, and showing those that come.
import { $, notice, on } from "./dom.js";
import { distance, grid, hexAt } from "./hexes.js";
import { isInView, lookAt, measure } from "./map.js";
import { draw } from "./marks.js";

const PING_MS = 4000;
const HAIL_MS = 8000;
const RULER_MS = 20_000; // in case whoever showed it has gone
const BETWEEN_MS = 130; // the server takes ten rulers a second
const { url, as, seat } = $("#table").dataset;

export async function signal(kind, points, to) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ kind, points, to }) };
  const response = await fetch(`${url}/signals?${new URLSearchParams({ as })}`, request).catch(() => null);
  if (kind === "ping" && !response?.ok) notice(response?.status === 429 ? "Too many pings. Wait a moment." : "The ping did not get through.");
}

export function lengthOf([start, end]) {
  if (!grid) {
    const length = Math.hypot(end[0] - start[0], end[1] - start[1]);
    return `${Number(length.toFixed(length < 100 ? 1 : 0))} ${measure}`;
  }
  const ends = [hexAt(start), hexAt(end)];
  const hexes = ends.every(Boolean) && distance(...ends);
  return hexes === false ? "" : `${hexes} ${hexes === 1 ? "hex" : "hexes"}`;
}

let wanted = { points: [], to: "" };
let sent = wanted;
let sending;

/** Only the latest is sent, a few times a second. With no points, or for nobody, it is put away. */
export async function showRuler(points, to) {
  wanted = { points, to: points.length ? to : "" };
  if (sending) return;
  sending = true;
  while (sent !== wanted) {
    const next = sent.to && sent.to !== wanted.to ? { points: [], to: "" } : wanted;
    const audience = next.to || sent.to;
    sent = next;
    if (audience) await Promise.all([signal("ruler", next.to ? next.points : [], audience), htmx.timeout(BETWEEN_MS)]);
  }
  sending = false;
}

setInterval(() => wanted.to && showRuler(wanted.points, wanted.to), RULER_MS / 2);

function at(point, ...children) {
  const group = draw("g", { transform: `translate(${point})` });
  group.append(...children);
  return group;
}

function hail({ name, points: [point] }) {
  const button = Object.assign(document.createElement("button"), { className: "primary", textContent: `${name} is pointing elsewhere. Look` });
  button.onclick = () => (lookAt(point), button.remove());
  $("#hail").replaceChildren(button);
  setTimeout(() => button.remove(), HAIL_MS);
}

function show(frame) {
  const { kind, points, name } = frame;
  const id = `${kind}-${frame.seat}`;
  document.getElementById(id)?.remove();
  if (!points.length || (kind === "ruler" && frame.seat === seat)) return;
  const group = draw("g", { id, class: `signal ${kind} ${$(`#roster-${frame.side}`)?.className.match(/side-\d/) ?? ""}` });
  if (kind === "ping") {
    const rings = draw("g", { class: "fixed" });
    rings.append(draw("circle", { r: 34 }), draw("circle", { r: 34 }), draw("circle", { r: 5 }), draw("text", { y: -16 }, name));
    group.append(at(points[0], rings));
    if (!isInView(points[0])) hail(frame);
  } else {
    const label = draw("text", { class: "fixed", y: -12 }, `${name}: ${lengthOf(points)}`);
    group.append(draw("path", { class: "sightline", d: `M${points.join(" ")}` }), at(points[1], label));
  }
  $("#signals").append(group);
  setTimeout(() => group.remove(), kind === "ping" ? PING_MS : RULER_MS);
}

on("htmx:ws:before:message:incoming", "#socket", (_, { detail: { message } }) => {
  if (message.data.startsWith('{"type":"signal"')) show(JSON.parse(message.data));
});
