// A draft's table page leads to the map's editor, and is loaded again when the map has changed.
import { $, on } from "../dom.js";

const terrain = () => $("[data-terrain]")?.dataset.terrain;
const drawn = terrain();

on("click", "[data-terrain]", () => location.assign(`${$("#table").dataset.url}/map`));
on("htmx:after:settle", "#controls", () => terrain() === drawn || location.reload());
