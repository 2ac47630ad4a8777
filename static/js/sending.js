// Commands go as posts, each with a key of its own, so that sending one again is safe.
import { $, on } from "./dom.js";

const RETRY_MS = [300, 1000, 2500];
const { url, as } = $("#table").dataset;
const chat = $("#chat").elements.line;

export const tableUrl = url;

export function send(command) {
  return htmx.ajax("POST", `${url}/commands`, { source: $("#commands"), values: { command: JSON.stringify(command) } });
}

async function fetchAgain(...request) {
  for (const wait of RETRY_MS) {
    const response = await fetch(...request).catch(() => null);
    if (response && response.status !== 503) return response;
    await htmx.timeout(wait);
  }
  return fetch(...request);
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { request } = ctx;
  if (!request.action.startsWith(url)) return;
  request.action += `${request.action.includes("?") ? "&" : "?"}as=${encodeURIComponent(as)}`;
  if (request.method !== "POST") return;
  request.headers["Idempotency-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  ctx.fetch = fetchAgain;
});

// The second click of a double click would land on whatever button has taken the first one's place.
on("click", "#controls button:not([type=button])", (_, event) => event.detail === 2 && event.preventDefault());

// The line is cleared as it is sent, so that the next can be typed at once, and comes back if it was not taken.
on("htmx:config:request", "#chat", () => (chat.value = ""));
on("htmx:finally:request", "#chat", (_, { detail: { ctx } }) => {
  if (ctx.response?.status !== 204) chat.value = `${ctx.request.body.get("line")} ${chat.value}`.trim();
});

// Should the chosen addressee leave the list, a whisper must not fall back to everyone.
const to = $("#to");
let chosen = new Option(to.options[0].text, to.value);
to.addEventListener("change", () => (chosen = new Option(to.selectedOptions[0].text, to.value)));
on("htmx:after:settle", "#to", () => {
  if (![...to.options].some((option) => option.value === chosen.value)) to.add(chosen.cloneNode(true));
  to.value = chosen.value;
});
