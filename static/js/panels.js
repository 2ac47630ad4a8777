// Panels that are fetched when asked for, and again when the game changes them.
import { $, on } from "./dom.js";
import { clearMarks } from "./marks.js";
import { tableUrl } from "./sending.js";

const fetchInto = (selector, path, swap) => htmx.ajax("GET", tableUrl + path, { source: $(selector), target: selector, swap });

// The fire-mission log

const missions = $("#missions");
let limit = "";
const query = () => new URLSearchParams([...new FormData(missions), ["limit", limit]].filter(([, value]) => value));

function loadMissions() {
  if (missions && !missions.hidden) htmx.ajax("GET", `${tableUrl}/missions?${query()}`, { source: $("#table"), target: missions, swap: "innerMorph" });
}

on("click", "[data-tab]", (chosen) => {
  for (const tab of document.querySelectorAll("[data-tab]")) {
    tab.ariaPressed = tab === chosen;
    $(`[data-panel="${tab.dataset.tab}"]`).hidden = tab !== chosen;
  }
  loadMissions();
});
on("change", "#missions", loadMissions);
on("click", "[data-more]", (button) => loadMissions((limit = button.dataset.more)));
on("click", "[data-download]", () => (location.href = `${tableUrl}/missions.csv?${query()}&as=${$("#table").dataset.as}`));
on("htmx:after:settle", "#log", (_, { detail }) => {
  if (detail.newContent.some((entry) => entry.matches?.("[data-mission]"))) loadMissions();
});

// Supply paths

const routes = () => $("[data-overlay][aria-pressed=true]") && fetchInto("#overlay", "/routes", "none");
on("click", "[data-overlay]", (button) => {
  button.ariaPressed = button.ariaPressed !== "true";
  $("#overlay").replaceChildren();
  routes();
});
on("htmx:after:settle", "#controls", routes);

// What has happened since

export function closeRecap() {
  $("#recap").replaceChildren();
  clearMarks();
}

on("click", "[data-recap]", () => fetchInto("#recap", "/recap?asked=true", "innerHTML"));
on("click", "[data-dismiss]", closeRecap);
