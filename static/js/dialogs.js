// What every table has, with a map or without: the list of people, the game's own dialogs, and entries that open.
import { $, on } from "./dom.js";
import { tableUrl } from "./sending.js";

const dialog = $("#dialog");
let showing;
let refreshing;
let opened; // what a form held before anything was typed

const touched = () => dialog.getAttribute("closedby") !== "any";

function open(path, again = false) {
  showing = path;
  refreshing = again;
  dialog.setAttribute("closedby", "any");
  htmx.ajax("GET", `${tableUrl}/panels/${path}`, { source: $("#dialog-content"), target: "#dialog-content", swap: "innerHTML" });
}

function showOdds(form) {
  const values = Object.fromEntries(new FormData(form));
  htmx.ajax("GET", `${tableUrl}/odds`, { source: $("#dialog-content"), target: form.querySelector(".odds"), swap: "innerHTML", values });
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("change", "[data-odds]", showOdds);
on("htmx:after:settle", "#dialog-content", (content, { target }) => {
  if (target !== content) return;
  content.querySelectorAll("[data-odds]").forEach(showOdds);
  opened = new FormData($("[data-changes]") ?? undefined);
});
dialog.addEventListener("close", () => {
  showing = null;
  dialog.setAttribute("closedby", "any");
});

// A stray click outside must not throw away what has been typed.
on("input", ".fields", () => dialog.setAttribute("closedby", "closerequest"));

// Only what was changed is sent, so that saving does not undo someone else's edit.
on("htmx:config:request", "[data-changes]", (_, { detail: { ctx } }) => {
  const { body } = ctx.request;
  for (const name of new Set(opened.keys())) {
    if (name !== "command" && JSON.stringify(body.getAll(name)) === JSON.stringify(opened.getAll(name))) body.delete(name);
  }
});

// A sheet that is only being read keeps up with the game, and gives way to a new question.
let asked;
on("htmx:after:settle", "#controls", () => {
  const [before, reading] = [asked, dialog.open && /^(character|vehicle)\?/.test(showing) && !touched()];
  asked = $(".decision")?.id;
  if (reading && asked && asked !== before) dialog.close();
  else if (reading && !$(".tool[open]")) open(showing, true);
});

// A form's result is in the log, behind the dialog. A button's is on the sheet, which stays.
on("htmx:after:request", ".fields, [data-ends]", (element, { detail: { ctx } }) => {
  if (ctx.response.status === 204) element.closest("dialog").close();
});
on("htmx:after:request", "#commands", () => dialog.open && showing && open(showing, true));
// A late refresh must not bring back a dialog that has been closed.
on("htmx:after:request", "#dialog-content", (content, event) => {
  if (event.target === content && refreshing && !dialog.open) event.preventDefault();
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
