// Where hexes are, for pointing and marking. app/rules/geometry/hexes.py does the same on the server.
import { $ } from "./dom.js";

const RADIUS = 50;
export const ACROSS = RADIUS * Math.sqrt(3);
const svg = $("#map > svg");
const { width, height } = svg.viewBox.baseVal;

/** Undefined on a map with no hexes. */
export const grid = svg.dataset.grid && JSON.parse(svg.dataset.grid);
const flat = grid?.top === "flat";

const pad = (number) => String(number).padStart(grid.digits, "0");
const mirror = ([x, y]) => [grid.origin.endsWith("right") ? width - x : x, grid.origin.startsWith("bottom") ? height - y : y];

/** On any grid, how far from its origin is the centre of the hex that many columns and rows from the first. */
export function offset({ top, staggered, first_column, first_row }, x, y) {
  const stagger = ((top === "flat" ? x + first_column : y + first_row) % 2 === 0) === (staggered === "even") ? 1 : 0.5;
  return top === "flat" ? [RADIUS * (1.5 * x + 1), ACROSS * (y + stagger)] : [ACROSS * (x + stagger), RADIUS * (1.5 * y + 1)];
}

export function centre(hex) {
  return mirror(offset(grid, Number(hex.slice(0, grid.digits)) - grid.first_column, Number(hex.slice(grid.digits)) - grid.first_row));
}

/** The hexes in and just around a box. */
export function hexesIn(corner, opposite) {
  const steps = flat ? [1.5 * RADIUS, ACROSS] : [ACROSS, 1.5 * RADIUS];
  const [columns, rows] = [grid.columns, grid.rows].map((count, axis) => {
    const ends = [corner, opposite].map((point) => Math.floor(mirror(point)[axis] / steps[axis]));
    const [first, last] = [Math.max(0, Math.min(...ends) - 1), Math.min(count - 1, Math.max(...ends) + 1)];
    return Array.from({ length: Math.max(0, last - first + 1) }, (_, n) => first + n);
  });
  return columns.flatMap((x) => rows.map((y) => pad(x + grid.first_column) + pad(y + grid.first_row)));
}

export function hexAt(point) {
  const away = (hex) => Math.hypot(centre(hex)[0] - point[0], centre(hex)[1] - point[1]);
  const [nearest] = hexesIn(point, point).sort((one, other) => away(one) - away(other));
  return nearest && away(nearest) <= RADIUS ? nearest : undefined;
}

export function distance(one, other) {
  const offset = [0, 1].map((axis) => Math.abs(centre(one)[axis] - centre(other)[axis]));
  const [lines, along] = [offset[flat ? 0 : 1] / (1.5 * RADIUS), offset[flat ? 1 : 0] / ACROSS];
  return Math.round(Math.max(lines, along + lines / 2));
}

export const corners = ({ top }) => (top === "flat" ? "m-50 0l25-43.3h50l25 43.3-25 43.3h-50z" : "m0-50l43.3 25v50l-43.3 25-43.3-25v-50z");
export const outline = (hex) => `M${centre(hex)}${corners(grid)}`;
export const line = (hexes) => `M${hexes.map(centre).join(" ")}`;
