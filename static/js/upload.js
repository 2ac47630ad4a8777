// Sending a campaign's file, with its progress: first the upload's, then the server's, which comes as lines of JSON.
import { on } from "./dom.js";
import { post } from "./posting.js";

on("change", "[data-upload]", async (form) => {
  const { file } = form.elements;
  const [bar, status, problem, cancel] = ["progress", "[role=status]", ".warning", "[type=reset]"].map((part) => form.querySelector(part));
  const [chosen] = file.files;
  if (!chosen) return;

  const stop = new AbortController();
  const body = new FormData(form);
  const news = (text) => JSON.parse(text.split("\n").at(-2) ?? "{}");

  function show(doing, done) {
    bar.value = done;
    status.textContent = `${doing} ${chosen.name}: ${Math.floor(100 * done)}%`;
  }

  function turn(busy, words = "") {
    file.disabled = busy;
    bar.parentElement.hidden = !busy;
    problem.hidden = !words;
    problem.textContent = words;
    if (!busy) file.value = "";
  }

  if (chosen.size > Number(form.dataset.limit)) return turn(false, form.dataset.tooLarge);
  cancel.onclick = () => stop.abort();
  turn(true);
  show("Sending", 0);
  // With this header a refusal comes as a sentence, not a page.
  const request = { body, headers: { "HX-Request": "true" }, signal: stop.signal };
  const answer = await post(form.action, request, (done) => show("Sending", done), (text) => show("Importing", news(text).done ?? 1)).catch(() => null);
  if (!answer) return turn(false, stop.signal.aborted ? "" : "The server did not answer. Check your connection and try again.");
  const text = await answer.text();
  if (answer.status !== 200) return turn(false, new DOMParser().parseFromString(text, "text/html").body.textContent);
  const { go, lacks, problem: refusal } = news(text);
  if (!go) return turn(false, refusal);
  if (!lacks.length) return location.assign(go);
  turn(false, `Imported without ${lacks.join(", ")}: an unfinished table with no referee is never in the file. `);
  problem.append(Object.assign(document.createElement("a"), { href: go, textContent: "Open the campaign" }));
});
