// Sending the editor's changes, in order, and drawing the map that comes back.
import { $, notice } from "../dom.js";
import { inView, lookAt, pixels } from "../map.js";

const { url } = $("#editor").dataset;
const svg = $("#map > svg");
let queue = Promise.resolve();
let waiting = 0;

/** What the map's scripts read once, as the page loads. */
const frame = (map) => [map.getAttribute("viewBox"), map.dataset.grid, map.querySelector("#picture")?.outerHTML].join();

export function pictureBox(map = svg) {
  const picture = map.querySelector("#picture");
  return picture && ["x", "y", "width", "height"].map((side) => Number(picture.getAttribute(side)));
}

function draw(fresh) {
  // These stay where they are: the picture would flicker, and thousands of counters are slow to draw.
  const stays = (part) => ["picture", "ink"].includes(part.id) || (part.id === "pieces" && fresh.querySelector("[data-same]"));
  const kept = [...svg.children].filter((part) => stays(part) || part.remove());
  for (const part of [...fresh.children]) stays(part) ? kept.shift() : svg.insertBefore(part, kept[0] ?? null);
  document.dispatchEvent(new Event("drawn"));
}

/** So that the picture is in the same place on the screen once the page has loaded again. */
function rememberView() {
  const [[x, y, width, height], [corner, opposite]] = [pictureBox(), inView()];
  const middle = [((corner[0] + opposite[0]) / 2 - x) / width, ((corner[1] + opposite[1]) / 2 - y) / height];
  sessionStorage.setItem("view", JSON.stringify([...middle, pixels() * width]));
}

export function recallView() {
  const kept = JSON.parse(sessionStorage.getItem("view"));
  sessionStorage.removeItem("view");
  if (!kept || !pictureBox()) return;
  const [x, y, width, height] = pictureBox();
  // Panzoom sets its own first position after a time-out.
  setTimeout(() => lookAt([x + kept[0] * width, y + kept[1] * height], kept[2] / width));
}

async function post(command, { query = "", steady = false }) {
  const headers = { "HX-Request": "true", "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const request = () => fetch(url, { method: "POST", headers, body: JSON.stringify(command) });
  const response = await request().catch(() => htmx.timeout(1000).then(request));
  const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return notice(body.textContent.trim());
  const fresh = body.querySelector("svg");
  if (frame(fresh) === frame(svg)) return draw(fresh) ?? true;
  if (steady) rememberView();
  waiting = 0;
  location.replace(url + query);
  // Whatever was to follow was measured on the map as it was.
  return new Promise(() => {});
}

/** Resolves to whether it was taken. */
export function save(command, options = {}) {
  waiting += 1;
  $("#saved").textContent = "Saving";
  queue = queue
    .then(() => post(command, options))
    .catch(() => notice("The server did not answer, so that may not be saved. Check your connection and try again."))
    .finally(() => --waiting || ($("#saved").textContent = "Saved as you go"));
  return queue;
}

addEventListener("beforeunload", (event) => waiting > 0 && event.preventDefault());
