// The editor's own buttons post the whole form, and get it back with a row added, moved or put back.
import { $, on } from "./dom.js";

const INPUTS = "input:not([type=hidden]), select, textarea";
let asked;
let sent;
let leaving = false;

on("click", "#editor [data-do]", (button) => {
  asked = { ...button.dataset };
  button.form.requestSubmit();
});
// Taken as the form is sent, so that a click which is dropped is not mistaken for the next Save.
document.addEventListener("submit", () => ([sent, asked] = [asked, undefined]), true);
on("htmx:config:request", "#editor", (form, { target, detail: { ctx } }) => {
  if (target !== form) return;
  for (const [name, value] of Object.entries(sent ?? {})) ctx.request.body.set(name, value);
});

on("htmx:after:settle", "#editor", (form) => {
  showRelevant();
  const fault = form.querySelector(".fault");
  if (fault) {
    fault.scrollIntoView({ block: "center" });
    (fault.closest("td, .value, .pair")?.querySelector(INPUTS) ?? fault).focus({ preventScroll: true });
  } else if (sent?.do === "add") {
    const inputs = form.querySelectorAll(`[name^="${CSS.escape(sent.at)}."]:not([type=hidden])`);
    const rows = [...inputs].map((input) => input.closest("tr, .pair, .card-of, .picks > span"));
    const added = rows.findLast((row) => [...row.querySelectorAll(INPUTS)].every((input) => !input.value)) ?? rows.at(-1);
    added?.querySelector(INPUTS).focus();
  }
});

// A field that means nothing for this kind of thing is put away, unless it is what is wrong.
function showRelevant() {
  for (const field of document.querySelectorAll("#editor [data-when]")) {
    const kind = $("#editor").elements[field.dataset.when].value;
    field.hidden = !field.dataset.is.split(" ").includes(kind) && !field.querySelector(".fault");
  }
}
on("change", "#editor select", showRelevant);
showRelevant();

// On a phone the tabs scroll sideways.
for (const tab of document.querySelectorAll("nav [aria-current]")) tab.parentElement.scrollLeft = tab.offsetLeft - 80;

// Leaving must not throw away what has been typed.
on("input", "#editor", (form) => form.toggleAttribute("data-touched", true));
on("htmx:after:request", "#editor", (_, { detail: { ctx } }) => (leaving = ctx.response.headers.has("HX-Redirect")));
addEventListener("beforeunload", (event) => {
  if ($("#editor[data-touched]") && !leaving) event.preventDefault();
});
