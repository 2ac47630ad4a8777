// Telling someone that the GM has shown them a note, on the campaign's page or at a table.
import { $, on } from "./dom.js";

const tray = $("#handouts");

function button(textContent, onclick, more) {
  return Object.assign(document.createElement("button"), { textContent, onclick }, more);
}

on("htmx:ws:after:message:incoming", "#socket", (_, { detail: { message } }) => {
  if (!message.data.startsWith('{"type":"handout"')) return;
  const { id, title } = JSON.parse(message.data);
  const slip = Object.assign(document.createElement("p"), { id: `slip-${id}` });
  const read = () => htmx.ajax("GET", `${tray.dataset.url}/${id}`, { source: $("#dialog-content"), target: "#dialog-content" });
  slip.append(
    Object.assign(document.createElement("span"), { textContent: `The GM shows you “${title}”.` }),
    button("Read it", () => (slip.remove(), read()), { className: "primary" }),
    button("Later", () => slip.remove(), { className: "quiet" }),
  );
  document.getElementById(slip.id)?.remove();
  tray.append(slip);
  htmx.trigger(document.body, "handouts");
});

on("htmx:after:settle", "#dialog-content", (content) => {
  const open = content.querySelector("[data-note]");
  if (!open) return;
  document.getElementById(`slip-${open.dataset.note}`)?.remove();
  htmx.trigger(document.body, "handouts");
});
