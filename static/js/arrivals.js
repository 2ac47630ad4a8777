// Reinforcements, drawn faintly where they will come on, for those who know of them.
import { $, on } from "./dom.js";
import { centre, grid } from "./hexes.js";
import { draw } from "./marks.js";

const layer = draw("g", { id: "arrivals" });
$("#pieces").before(layer);

/** Something drawn at a position, which keeps its size on a measured map and grows with a hex. */
export function marker(position, attributes, ...shapes) {
  const [outer, inner] = [draw("g", { ...attributes, transform: `translate(${grid ? centre(position) : position})` }), draw("g", { class: grid ? "in-hex" : "fixed" })];
  inner.append(...shapes);
  outer.append(inner);
  return outer;
}

function redraw() {
  layer.replaceChildren(...[...document.querySelectorAll("#prompt .notices data")].map((data) => {
    const { id, name, count, turn, position } = JSON.parse(data.value);
    const label = draw("text", { y: 27 }, count > 1 ? `${name} × ${count}` : name);
    return marker(position, { class: data.className, "data-marker": id }, draw("circle", { r: 14 }), draw("text", { y: 4 }, turn), label);
  }));
}

on("htmx:after:settle", "#prompt", redraw);
redraw();
