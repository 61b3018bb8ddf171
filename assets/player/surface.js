// Drawing a Surface track: its quadrilaterals, from the farthest to the nearest.

import { opacities, setStroke } from "./style.js";
import { ramp } from "./theme.js";
import { at } from "./values.js";

function draw(pen, track, view) {
  const [xyz, opacity] = [at(track.xyz, view.moment), opacities(track, view)(0)];
  if (!opacity || view.ghost) return;
  const [[rows, columns], screen] = [xyz.shape, view.projection.project(xyz)];
  const around = [0, 3, 3 * columns + 3, 3 * columns];
  const quads = [];
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const first = 3 * (row * columns + column);
      const total = (values) => around.reduce((sum, offset) => sum + values[first + offset + 2], 0);
      const [depth, height] = [total(screen), total(xyz.data)];
      if (!Number.isFinite(depth)) continue;
      quads.push({ first, depth, height });
      [low, high] = [Math.min(low, height), Math.max(high, height)];
    }
  }
  const shades = Array.from(
    ramp(track.scale, view.theme),
    (rgba) => `rgb(${rgba & 255},${(rgba >> 8) & 255},${(rgba >> 16) & 255})`,
  );
  pen.globalAlpha = opacity;
  setStroke(pen, "rgba(90,100,115,0.22)", 0.6);
  for (const { first, height } of quads.sort((a, b) => b.depth - a.depth)) {
    pen.fillStyle = shades[Math.round((255 * (height - low)) / (high - low || 1))];
    pen.beginPath();
    for (const offset of around) pen.lineTo(screen[first + offset], screen[first + offset + 1]);
    pen.fill();
    pen.stroke();
  }
}

export const Surface = { draw };
