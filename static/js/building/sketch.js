// What is drawn over the map while pointing, and asking for a word or a number.
import { $ } from "../dom.js";

export function mark(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return $("#ink").appendChild(element);
}

export const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export function say(heading, words) {
  $("#prompt").replaceChildren(Object.assign(document.createElement("b"), { textContent: heading }), ` ${words}`);
}

/** Resolves to what was typed, or to nothing if the question was dismissed. */
export function ask(question, type = "text") {
  const [dialog, input] = [$("#asking"), $("#asking input")];
  $("#asking span").textContent = question;
  Object.assign(input, { type, value: "", step: "any", min: 0.1 });
  dialog.returnValue = "";
  // After the click that follows a touch, which would land outside the dialog and take its focus.
  setTimeout(() => dialog.showModal(), 50);
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue && input.value), { once: true }));
}
