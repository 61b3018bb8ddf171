// Drawing Text tracks and the labels at the tips of lines. A panel places all its labels together, so they keep apart.

import { clamp } from "./dom.js";
import { handlesAmong, layPoints } from "./points.js";
import { colours, opacities, setStroke } from "./style.js";
import { fontOf, pixelsOf, widthOf } from "./theme.js";
import { at, perItem } from "./values.js";

const FEW = 6; // the items of a longer track are rows or columns, and keep their places
const SIDES = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
];
const ROWS = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7];

/** The labels of a Text track. They are written later, over everything else. */
export function labelsOf(track, view) {
  const [screen, { box }] = [view.projection.project(at(track.xy, view.moment)), view.projection];
  const [text, colour, opacity] = [perItem(track.text, view.moment), colours(track, view), opacities(track, view)];
  const toward = (less, more) => (track.place.includes(less) ? -1 : track.place.includes(more) ? 1 : 0);
  const side = [toward("left", "right"), toward("above", "below")];
  const reach = !side[0] && !side[1] ? 0 : screen.length / 3 > FEW ? 1 : 2;
  const { size, bold, halo } = track;
  const labels = [];
  for (let item = 0; item < screen.length / 3; item++) {
    const [x, y] = [screen[3 * item], screen[3 * item + 1]];
    const inside = x > box.left - 1 && x < box.left + box.width + 1 && y > box.top - 1 && y < box.top + box.height + 1;
    if (inside && text(item) && opacity(item) > 0)
      labels.push({
        text: String(text(item)),
        x,
        y,
        side,
        reach,
        size,
        bold,
        halo,
        colour: colour(item),
        opacity: opacity(item),
      });
  }
  return labels;
}

/** The label for a line's tip, which goes as far as it must to be read. */
export const tipLabel = (text, x, y, colour, opacity = 1) => ({
  text,
  x,
  y,
  side: [1, -1],
  reach: 3,
  size: 1,
  bold: true,
  halo: true,
  colour,
  opacity,
});

/** The lines of `text`, broken between words where one is wider than `room`. */
export function wrapped(text, font, room) {
  return text.split("\n").flatMap((line) => {
    if (widthOf(line, font) <= room) return [line];
    const lines = [];
    for (const word of line.split(" ")) {
      if (lines.length && widthOf(`${lines.at(-1)} ${word}`, font) <= room) lines[lines.length - 1] += ` ${word}`;
      else lines.push(word);
    }
    return lines;
  });
}

/** The places to try, the best first: its own side, the other sides of its point, then rows above and below. */
function* options({ side, reach }) {
  yield [...side, 0];
  if (reach === 3) for (const row of ROWS.slice(0, 2)) yield [...side, row];
  if (reach >= 2) for (const other of SIDES) yield [...other, 0];
  for (const row of ROWS.slice(0, [0, 0, 4, 14][reach]))
    yield* [
      [...side, row],
      [-side[0], side[1], row],
    ];
}

/** The boxes of what can be dragged, which no label should hide. */
export function handleBoxes(tracks, view) {
  return handlesAmong(tracks)
    .map((track) => layPoints(track, view))
    .filter(({ order }) => order.length <= 2 * FEW)
    .flatMap(({ screen, order, radius }) =>
      order.map((item) => ({
        x: screen[3 * item],
        y: screen[3 * item + 1],
        wide: radius(item) - 2,
        tall: radius(item) - 2,
      })),
    );
}

/** Give each label a place clear of the others. Those that can move least choose first; one with no room is left out. */
export function placed(labels, { theme, projection: { box } }, handles = []) {
  const [taken, leftOut] = [/** @type {any[]} */ ([]), /** @type {any[]} */ ([])];
  const clearOf = (boxes, { x, y, wide, tall }) =>
    boxes.every((other) => Math.abs(other.x - x) >= other.wide + wide || Math.abs(other.y - y) >= other.tall + tall);
  for (const label of labels.toSorted((a, b) => a.reach - b.reach)) {
    const [font, em] = [fontOf(theme, label.size, label.bold), pixelsOf(theme, label.size)];
    const lines = wrapped(label.text, font, box.width - 2);
    const half = [Math.max(...lines.map((line) => widthOf(line, font))) / 2, (lines.length * 1.15 * em) / 2];
    const spotAt = (option) => {
      const [across, down, row] = option;
      const gap = across && down ? 5 : 8;
      // Text near an edge slides inwards, so that it is never cut off.
      return {
        x: clamp(label.x + across * (half[0] + gap), box.left + half[0] + 1, box.left + box.width - half[0] - 1),
        y: clamp(
          label.y + down * (half[1] + gap - 2) + row * 1.12 * em,
          box.top + half[1],
          box.top + box.height - half[1],
        ),
        wide: half[0] + (label.reach > 1 ? 2 : 0),
        tall: half[1] - (label.reach > 1 ? 0.03 : 0.14) * em,
      };
    };
    const first = (avoided) => {
      for (const option of options(label))
        if (avoided.every((boxes) => clearOf(boxes, spotAt(option)))) return spotAt(option);
    };
    const spot = 2 * half[0] <= box.width && (first([taken, handles]) ?? first([taken]));
    if (spot) taken.push({ ...label, ...spot, lines, font, em });
    else leftOut.push(label);
  }
  return { taken, leftOut };
}

export function writeLabels(pen, taken, theme) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  setStroke(pen, theme.colour("paper"), 5);
  let current = "";
  for (const { x, y, lines, font, em, colour, opacity, halo } of taken) {
    if (font !== current) pen.font = current = font;
    Object.assign(pen, { globalAlpha: opacity, fillStyle: colour });
    for (const [row, line] of lines.entries()) {
      const level = y + (row + 0.54 - lines.length / 2) * 1.15 * em;
      if (halo) pen.strokeText(line, x, level);
      pen.fillText(line, x, level);
    }
  }
}

export const Text = { draw: (_pen, track, view) => view.labels.push(...labelsOf(track, view)) };
