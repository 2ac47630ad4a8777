// What every page does: notices, the dialog, copying a link, and presets.
import { $, notice, on } from "./dom.js";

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
