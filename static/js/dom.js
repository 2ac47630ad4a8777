export const $ = (selector) => document.querySelector(selector);

/** Handle an event on any element that matches, now or after a swap. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

let fading;

/** Show the notice; with no text, whatever the server has just put in it. */
export function notice(text) {
  const box = $("#notice");
  if (text) box.textContent = text;
  // Shown afresh, it goes above any dialog that has opened since.
  box.togglePopover(false);
  box.togglePopover(true);
  clearTimeout(fading);
  fading = setTimeout(() => box.togglePopover(false), 3000 + 50 * box.textContent.length);
}
