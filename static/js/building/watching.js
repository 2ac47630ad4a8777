// A draft's table page is loaded again when its map has changed, by an undo or in the editor.
import { $, on } from "../dom.js";

const terrain = () => $("[data-terrain]")?.dataset.terrain;
const drawn = terrain();

on("htmx:after:settle", "#controls", () => terrain() === drawn || location.reload());
