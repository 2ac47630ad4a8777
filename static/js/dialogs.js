// What every table has, with a map or without: the list of people, the game's own dialogs, and entries that open.
import { $, on } from "./dom.js";
import { tableUrl } from "./sending.js";

const dialog = $("#dialog");
let showing;
let refreshing;
let opened; // what a form held before anything was typed

const touched = () => dialog.getAttribute("closedby") !== "any";

function open(path, again = false) {
  const same = showing?.split("?")[0] === path.split("?")[0];
  showing = path;
  refreshing = again;
  dialog.setAttribute("closedby", "any");
  // A live panel that is only brought up to date keeps its focus and its place.
  const swap = dialog.open && same && $("[data-live]") ? "innerMorph" : "innerHTML";
  htmx.ajax("GET", `${tableUrl}/panels/${path}`, { source: $("#dialog-content"), target: "#dialog-content", swap });
}

/** `data-odds` may name a panel that shows them. */
function showOdds(form) {
  const path = `${form.dataset.odds ? `panels/${form.dataset.odds}` : "odds"}?${new URLSearchParams(new FormData(form))}`;
  htmx.ajax("GET", `${tableUrl}/${path}`, { source: $("#dialog-content"), target: form.querySelector(".odds"), swap: "innerHTML" });
}

// A click on the map is for the ruler or the GM's placing while one is in use, and that may end before the click gets here.
let tooling;
document.addEventListener("click", () => (tooling = $("#table").dataset.using), true);
on("click", "[data-open]", (element) => (tooling && element.closest("#map")) || open(element.dataset.open));
on("change", "[data-odds]", showOdds);
on("input", "[data-odds] [type=number]", (input) => input.checkValidity() && showOdds(input.form));
// These forms lead to the panel that they name: on a change with that change alone, or when sent with all of theirs.
on("change", "[data-varies]", (form, { target }) => {
  open(`${form.dataset.varies}?${new URLSearchParams({ command: form.elements.command.value, [target.name]: target.value })}`);
});
on("submit", "[data-leads]", (form, event) => {
  event.preventDefault();
  open(`${form.dataset.leads}?${new URLSearchParams(new FormData(form))}`);
});
on("htmx:after:settle", "#dialog-content", (content, { target }) => {
  if (target !== content) return;
  content.querySelectorAll("[data-odds]:has(.odds:empty)").forEach(showOdds);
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
  const [before, reading] = [asked, dialog.open && showing && (/^(character|vehicle)\?/.test(showing) || $("[data-live]")) && !touched()];
  asked = $(".decision")?.id;
  if (reading && asked && asked !== before) dialog.close();
  else if (reading && !$(".tool[open]")) open(showing, true);
});

// A form's result is in the log, behind the dialog. A button's is on the sheet, which stays.
on("htmx:after:request", ".fields, [data-ends]", (element, { detail: { ctx } }) => {
  if (ctx.response.status !== 204 || ctx.request.method !== "POST") return;
  if (!element.dataset.back) return element.closest("dialog").close();
  element.reset?.();
  open(element.dataset.back);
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
