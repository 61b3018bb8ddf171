// Drawing Text tracks, and the labels at the tips of lines.

import { clamp } from "./dom.js";
import { colours, opacities, setStroke } from "./style.js";
import { fontOf } from "./theme.js";
import { at, perItem } from "./values.js";

function write(pen, text, x, y, halo) {
  if (halo) pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

function prepare(pen, theme, size, bold) {
  Object.assign(pen, { font: fontOf(theme, size, bold), textAlign: "center", textBaseline: "middle" });
  setStroke(pen, theme.colour("paper"), 3.5);
}

function draw(pen, track, view) {
  const { moment, theme, projection } = view;
  const [screen, { box }] = [projection.project(at(track.xy, moment)), projection];
  const [text, colour, opacity] = [perItem(track.text, moment), colours(track, view), opacities(track, view)];
  const side = (less, more) => (track.place.includes(less) ? -1 : track.place.includes(more) ? 1 : 0);
  const [across, down] = [side("left", "right"), side("above", "below")];
  const leading = 1.15 * Math.max(theme.fontSize * track.size, theme.fontSize >= 20 ? 20 : 0);
  const taken = [];
  prepare(pen, theme, track.size, track.bold);
  for (let item = 0; item < screen.length / 3; item++) {
    const [x, y] = [screen[3 * item] - box.left, screen[3 * item + 1] - box.top];
    const inside = x > -1 && x < box.width + 1 && y > -1 && y < box.height + 1;
    if (!inside || !text(item) || !(opacity(item) > 0)) continue;
    const lines = String(text(item)).split("\n");
    const [halfWidth, halfHeight] = [
      Math.max(...lines.map((line) => pen.measureText(line).width)) / 2,
      (lines.length * leading) / 2,
    ];
    const gap = across && down ? 5 : 8;
    // Text near an edge slides inwards, so that it is never cut off.
    const middle = box.left + clamp(x + across * (halfWidth + gap), halfWidth + 1, box.width - halfWidth - 1);
    const top = box.top + clamp(y + down * (halfHeight + gap - 2), halfHeight, box.height - halfHeight) - halfHeight;
    // Two texts on top of each other are both unreadable, so the earlier one keeps its place.
    const collides = (other) =>
      Math.abs(other.middle - middle) < other.halfWidth + halfWidth - 3 && Math.abs(other.top - top) < leading * 0.6;
    if (taken.some(collides)) continue;
    taken.push({ middle, top, halfWidth });
    if (track.bold) view.written.push({ middle, level: top + leading / 2, half: halfWidth });
    Object.assign(pen, { globalAlpha: opacity(item), fillStyle: colour(item) });
    for (const [row, line] of lines.entries()) write(pen, line, middle, top + (row + 0.54) * leading, track.halo);
  }
}

/** Write each label beside its point, at the nearest height that no earlier label or bold text has taken. */
export function drawLabels(pen, { labels, written, theme, projection: { box } }) {
  const [taken, height] = [[...written], theme.fontSize * 1.12];
  prepare(pen, theme, 1, true);
  pen.globalAlpha = 1;
  for (const { text, x, y, colour } of labels) {
    const half = pen.measureText(text).width / 2;
    const fits = x + 2 * half + 10 < box.left + box.width;
    const middle = clamp(x + (fits ? half + 9 : -half - 6), box.left + half + 2, box.left + box.width - half - 2);
    const rows = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6, -7, 7];
    const home = clamp(y - height * 0.7, box.top + height / 2, box.top + box.height - height / 2);
    const clear = (level) =>
      taken.every(
        (other) =>
          Math.abs(other.level - level) >= height - 0.5 || Math.abs(other.middle - middle) > other.half + half + 4,
      );
    const within = (level) => level >= box.top + height / 2 && level <= box.top + box.height - height / 2;
    const level = rows.map((row) => home + row * height).find((option) => within(option) && clear(option)) ?? home;
    taken.push({ middle, level, half });
    pen.fillStyle = colour;
    write(pen, text, middle, level, true);
  }
}

export const Text = { draw };
