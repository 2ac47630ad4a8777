// Sending a campaign's file, with its progress: first the upload's, then the server's, which comes as lines of JSON.
import { on } from "./dom.js";

on("change", "[data-upload]", (form) => {
  const { file } = form.elements;
  const [bar, status, problem, cancel] = ["progress", "[role=status]", ".warning", "[type=reset]"].map((part) => form.querySelector(part));
  const [chosen] = file.files;
  if (!chosen) return;

  const request = new XMLHttpRequest(); // fetch tells nothing of an upload's progress
  const body = new FormData(form);
  const news = () => JSON.parse(request.responseText.split("\n").at(-2) ?? "{}");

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
  request.upload.onprogress = ({ loaded, total }) => show("Sending", loaded / total);
  request.onprogress = () => request.status === 200 && show("Importing", news().done ?? 1);
  request.onerror = () => turn(false, "The server did not answer. Check your connection and try again.");
  request.onabort = () => turn(false);
  request.onload = () => {
    if (request.status !== 200) return turn(false, new DOMParser().parseFromString(request.responseText, "text/html").body.textContent);
    const { go, lacks } = news();
    if (!go) return turn(false, news().problem);
    if (!lacks.length) return location.assign(go);
    turn(false, `Imported without ${lacks.join(", ")}: an unfinished table with no referee is never in the file. `);
    problem.append(Object.assign(document.createElement("a"), { href: go, textContent: "Open the campaign" }));
  };
  cancel.onclick = () => request.abort();
  turn(true);
  show("Sending", 0);
  request.open("POST", form.action);
  request.setRequestHeader("HX-Request", "true"); // so that a refusal comes as a sentence, not a page
  request.send(body);
});
