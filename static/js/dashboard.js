// The campaign's page: maps on its cards, its menus, and a word in the title when it is your move.
import "./connection.js";
import { $, on } from "./dom.js";

const title = document.title;

// A map is fetched only once it is nearly in sight.
const nearing = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && target.draw()),
  { rootMargin: "300px" },
);

customElements.define(
  "map-thumbnail",
  class extends HTMLElement {
    static observedAttributes = ["src"];
    #root = this.attachShadow({ mode: "open" });

    attributeChangedCallback(_, before, now) {
      if (before !== now) nearing.observe(this);
    }

    async draw() {
      nearing.unobserve(this);
      const source = this.getAttribute("src");
      const answer = await fetch(source).catch(() => null);
      const drawing = answer?.ok && (await answer.text());
      if (!drawing || source !== this.getAttribute("src")) return;
      this.#root.innerHTML = drawing.replace(/href="\/pictures\/\w+/, "$&?size=thumbnail");
      const map = this.#root.querySelector("#map");
      map.firstElementChild.setAttribute("preserveAspectRatio", "xMidYMid slice");
      // Before its styles come, a map is black.
      map.hidden = true;
      await Promise.all([...this.#root.querySelectorAll("link")].map((link) => new Promise((done) => (link.onload = link.onerror = done))));
      map.hidden = false;
    }
  },
);

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}

document.addEventListener("click", ({ target }) => closeMenus(target.closest("summary")?.parentElement));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());

on("htmx:ws:after:message:incoming", "#socket", () => {
  document.title = ($("#tally .yours") ? "● Your move · " : "") + title;
});
