// The socket: showing its state, and replacing it when it has gone quiet. Each connect brings the whole view.
import { $, on } from "./dom.js";

const SILENCE_MS = 12_000; // the server sends something every five seconds
const NO_SEAT = 4401;
const WORDS = { live: "Live", lost: "Offline", gone: "No seat" };

const table = $("[data-link]");
const blank = $("#socket").cloneNode();
let heard = Date.now();

function show(state) {
  if (table.dataset.link === state) return;
  table.dataset.link = state;
  $("#link").textContent = WORDS[state];
}

function reconnect() {
  if (table.dataset.link === "gone") return;
  heard = Date.now();
  htmx.swap({ sourceElement: table, target: $("#socket"), swap: "outerHTML", text: blank.outerHTML });
}

function check() {
  if (Date.now() - heard < SILENCE_MS || table.dataset.link === "gone") return;
  show("lost");
  reconnect();
}

on("htmx:ws:after:message:incoming", "#socket", () => {
  heard = Date.now();
  show("live");
});
on("htmx:ws:close", "#socket", (_, { detail }) => {
  if (detail.reason === "closed") show(detail.code === NO_SEAT ? "gone" : "lost");
});
addEventListener("offline", () => table.dataset.link === "live" && show("lost"));
addEventListener("online", reconnect);
addEventListener("pageshow", (event) => event.persisted && reconnect());
document.addEventListener("visibilitychange", check);
setInterval(check, 1000);
