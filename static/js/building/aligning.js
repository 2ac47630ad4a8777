// Laying a hex grid over a picture. Three taps make a guess at it, and its two handles and its counts put that right.
import { $ } from "../dom.js";
import { ACROSS, corners, grid, offset } from "../hexes.js";
import { pixels } from "../map.js";
import { pictureBox, save } from "./saving.js";
import { apart, mark, say } from "./sketch.js";

const GRIP_PX = 26;
const STEPS = [
  "Tap the centre of the top left hex.",
  "Tap the centre of the next hex to its right.",
  "Tap the centre of the bottom right hex.",
  "Drag the two rings, or change the counts, until the lines match. Zoom in to be exact.",
];

const span = (laid) => offset(laid, laid.columns - 1, laid.rows - 1).map((end, axis) => end - offset(laid, 0, 0)[axis]);

/** Two neighbours give the size of a hex only roughly. Of the counts near that, the likeliest makes regular hexes. */
function guess(first, next, last) {
  const [dx, dy] = [next[0] - first[0], next[1] - first[1]];
  const top = Math.abs(dy) > 0.27 * Math.abs(dx) ? "flat" : "pointed";
  const [unit, size] = [{ ...grid, origin: "top left", top }, apart(first, next) / ACROSS];
  const reach = [last[0] - first[0], last[1] - first[1]];
  const near = (axis) => {
    const rough = Math.round(reach[axis] / size / (axis === (top === "flat" ? 0 : 1) ? 75 : ACROSS)) + 1;
    return Array.from({ length: 13 }, (_, more) => rough - 6 + more).filter((count) => count >= 2 && count < 10 ** grid.digits);
  };
  const doubt = (laid) => {
    const [across, down] = span(laid).map((length, axis) => reach[axis] / length);
    // With pointed tops, a first row that is set in looks the same from these three points, and is the rarer.
    const setIn = offset(laid, 0, 1)[0] < offset(laid, 0, 0)[0];
    return setIn + (Math.log(across / down) / 0.006) ** 2 + (Math.log(across / size) / 0.03) ** 2;
  };
  return ["even", "odd"]
    .map((staggered) => ({ ...unit, staggered }))
    .filter((laid) => top === "pointed" || offset(laid, 1, 0)[1] > offset(laid, 0, 0)[1] === dy > 0)
    .flatMap((laid) => near(0).flatMap((columns) => near(1).map((rows) => ({ ...laid, columns, rows }))))
    .filter((laid) => Number.isFinite(doubt(laid)))
    .sort((one, other) => doubt(one) - doubt(other))[0];
}

export function aligner() {
  const form = $("#aligning");
  const { columns, rows } = form.elements;
  const mesh = mark("path", { class: "mesh" });
  const rings = [0, 1, 2].map(() => mark("circle", { visibility: "hidden" }));
  let [points, laid, held] = [[]];

  function show() {
    say("Align the grid.", STEPS[laid ? 3 : points.length]);
    form.querySelector("fieldset").disabled = !laid;
    rings.forEach((ring, place) => {
      ring.setAttribute("visibility", points[place] ? "visible" : "hidden");
      ring.setAttribute("transform", `translate(${points[place] ?? 0})`);
    });
    if (!laid) return;
    const [scales, start] = [span(laid).map((length, axis) => (points[1][axis] - points[0][axis]) / length), offset(laid, 0, 0)];
    mesh.setAttribute("transform", `translate(${points[0]}) scale(${scales}) translate(${-start[0]} ${-start[1]})`);
  }

  function lay(changes) {
    laid = { ...laid, ...changes };
    const cells = Array.from({ length: laid.columns * laid.rows }, (_, place) => offset(laid, place % laid.columns, Math.floor(place / laid.columns)));
    mesh.setAttribute("d", cells.map((cell) => `M${cell}${corners(laid)}`).join(""));
    show();
  }

  function tap(point) {
    if (laid) return;
    points.push(point);
    const found = points.length === 3 && guess(...points);
    if (points.length === 3) points = found ? [points[0], points[2]] : [];
    if (!found) return show();
    [columns.value, rows.value] = [found.columns, found.rows];
    lay(found);
  }

  form.oninput = () => form.checkValidity() && lay({ columns: columns.valueAsNumber, rows: rows.valueAsNumber });
  $("#stagger").onclick = () => {
    const flipped = { ...laid, staggered: laid.staggered === "even" ? "odd" : "even" };
    // The hexes keep their size, which may take one more or one fewer.
    const [axis, count] = laid.top === "flat" ? [1, rows] : [0, columns];
    count.value = Math.max(2, laid[count.name] + Math.round((span(laid)[axis] - span(flipped)[axis]) / ACROSS));
    lay({ ...flipped, [count.name]: count.valueAsNumber });
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [x, y, width, height] = pictureBox();
    const centres = points.map((point) => [(point[0] - x) / width, (point[1] - y) / height]);
    const command = { type: "set_grid", columns: laid.columns, rows: laid.rows, top: laid.top, staggered: laid.staggered, centres };
    if (await save(command, { steady: true })) $("[data-use=move]").click();
  };
  show();

  return {
    tap,
    // Any other drag pans the map.
    grips: (point) => (held = laid ? points.findIndex((each) => apart(each, point) * pixels() < GRIP_PX) : -1) >= 0,
    drag: (stroke) => show((points[held] = stroke.at(-1))),
    stop: () => [mesh, ...rings].forEach((each) => each.remove()),
  };
}
