// The table page: what pointing and keys mean.
import { closeCard, offerPoint, showHex } from "./card.js";
import "./connection.js";
import "./dialogs.js";
import { $, on } from "./dom.js";
import "./hand.js";
import { grid, hexAt } from "./hexes.js";
import { onPoint } from "./map.js";
import { closeRecap } from "./panels.js";
import { toolPoint, use } from "./tools.js";

const TYPING_MS = 1000;
const title = document.title;
let lastStrayKey = 0;

const closeMore = () => $(".more")?.removeAttribute("open");

onPoint((point, piece, adding) => {
  const unit = piece?.dataset.piece;
  if (toolPoint(point, unit)) return;
  if (grid) {
    if (piece?.closest(".fan")) return;
    closeRecap();
    return hexAt(point) ? showHex(hexAt(point)) : closeCard();
  }
  // A game whose units have cards of their own says for itself what pointing means.
  if ($("[data-card]")) return document.dispatchEvent(new CustomEvent("pointed", { detail: { point, piece, adding } }));
  const aimed = unit && $(`#controls [data-target="${unit}"]`);
  if ((!aimed && offerPoint(point)) || !unit) return;
  const sheet = document.getElementById(`sheet-${unit}`);
  sheet?.toggleAttribute("open", true);
  (aimed || $(`#controls [data-unit="${unit}"]`) || (sheet?.closest("#right") && $("#controls [data-notice]")))?.click();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || $("dialog[open]")) return;
  if (event.key === "Escape") {
    closeCard();
    closeMore();
    closeRecap();
    return use();
  }
  if (event.target.matches("input:not([type=range], [type=checkbox], [type=radio]), select, textarea")) return;
  const letter = event.key.length === 1 && event.key !== " ";
  if (letter && event.target.closest(".scroller")) return $("#chat").elements.line.focus();
  if (event.key === "Enter" && event.target.matches("a, summary, button")) return;
  const button = $(`[aria-keyshortcuts="${CSS.escape(letter ? event.key.toLowerCase() : event.key)}"]`);
  // A letter that does nothing means that someone is typing outside the chat box, and the next must not play the game.
  if (letter && (!button || event.timeStamp - lastStrayKey < TYPING_MS)) return void (lastStrayKey = event.timeStamp);
  if (!button) return;
  event.preventDefault();
  button.click();
});

// Each column keeps a vehicle's sheet open: the one last hit, or else its first.
const tracks = new WeakMap();
on("htmx:ws:after:message:incoming", "#socket", () => {
  for (const sheet of document.querySelectorAll(".sheet[name]")) {
    const now = [...sheet.querySelectorAll(".track .number")].map((figure) => figure.textContent).join();
    const moved = tracks.get(sheet)?.name !== sheet.name && !$(`.sheet[name="${sheet.name}"][open]`);
    if (moved || (tracks.has(sheet) && tracks.get(sheet).now !== now)) sheet.open = true;
    tracks.set(sheet, { now, name: sheet.name });
  }
  document.title = ($("#prompt .yours") ? "● Your move · " : "") + title;
});

on("click", "body", (_, { target }) => target.matches(".more summary") || closeMore());
