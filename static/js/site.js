// What every page does: notices, the dialog, copying a link, and presets.
import { $, notice, on } from "./dom.js";
import { post } from "./posting.js";

on("htmx:after:settle", "#notice", () => notice());
on("click", "[data-notice]", (button) => notice(button.dataset.notice));
document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.ctx?.request.method !== "GET") notice("The server did not answer. Check your connection and try again.");
});

on("htmx:after:settle", "#dialog-content", () => {
  if (!$("#dialog").open) $("#dialog").showModal();
  $("#made-link")?.select();
});

on("click", "[data-copy]", (button) => {
  document.getElementById(button.dataset.copy).select();
  // The newer clipboard API is withheld from plain HTTP pages, as on a home network.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

on("change", "[name=preset]", (radio) => {
  for (const box of radio.form.querySelectorAll("[data-presets]")) {
    box.checked = box.dataset.presets.split(" ").includes(radio.value);
  }
});

on("click", "[data-close]", (button) => button.closest("dialog").close());

// Choosing the same file again, once it is mended, must count as a change.
on("click", "#order [type=file]", (input) => {
  input.value = "";
  $("#add-order")?.toggleAttribute("disabled", true);
});

// An order of battle's headings are looked for afresh in another file or sheet, and no two columns hold one thing.
const STALE = { file: ["sheet", "heading_row"], sheet: ["heading_row"] };
on("htmx:config:request", "#order [data-preview]", (_, event) => {
  const { request, sourceEvent } = event.detail.ctx;
  const { name, value } = sourceEvent.target;
  for (const [other, said] of [...request.body]) {
    if (STALE[name]?.includes(other)) request.body.delete(other);
    else if (name.startsWith("column.") && other.startsWith("column.") && other !== name && said === value) request.body.set(other, "");
  }
});

// A server that refuses a large body unread looks, to the browser, like one that is down.
document.addEventListener("change", (event) => {
  const { files, dataset } = event.target;
  if (!(files?.[0]?.size > Number(dataset.limit))) return;
  event.stopPropagation();
  event.target.value = "";
  notice(dataset.tooLarge);
}, true);

// A form's bar fills as its file goes, and is then only busy while the server reads it.
on("htmx:before:request", "form:has([type=file]):has(progress)", (form, { detail: { ctx } }) => {
  const [bar, { body }] = [form.querySelector("progress"), ctx.request];
  bar.removeAttribute("value");
  if (!(body instanceof FormData && body.get("file")?.size)) return;
  ctx.fetch = (url, request) => post(url, request, (done) => (done < 1 ? (bar.value = done) : bar.removeAttribute("value")));
});

// A stray click outside must not throw away what has been typed or chosen.
on("input", "[data-typed]", () => $("#dialog").setAttribute("closedby", "closerequest"));
$("#dialog").addEventListener("close", ({ target }) => target.setAttribute("closedby", "any"));
