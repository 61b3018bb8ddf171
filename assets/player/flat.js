// Where things go in a 2D panel: its margins and ticks, and the map between data and pixels.

import { clamp } from "./dom.js";
import { fromAxis, ticksOf, toAxis } from "./ranges.js";
import { fontOf, penOf } from "./theme.js";

const FAR = 1e6; // canvases drop shapes whose pixel coordinates are enormous
const ruler = penOf(1, 1);

function widest(ticks) {
  return Math.max(0, ...ticks.map(([, label]) => ruler.measureText(label).width));
}

function shortened(label, room) {
  let text = label;
  while (text.length > 2 && ruler.measureText(text).width > room) text = `${text.slice(0, -2)}…`;
  return text;
}

/** Drop every second, third... tick until their labels have room. */
function thinned(ticks, range, pixels, needed) {
  if (ticks.length < 2) return ticks;
  const gap = Math.abs(((ticks.at(-1)[0] - ticks[0][0]) / (ticks.length - 1) / (range[1] - range[0])) * pixels);
  const every = Math.ceil(needed / gap) || 1;
  return ticks.filter((_, i) => i % every === 0);
}

function widened([low, high], factor) {
  const [middle, half] = [(low + high) / 2, ((high - low) / 2) * factor];
  return [middle - half, middle + half];
}

export function flatProjection(plot, ranges, width, height, theme, exact) {
  const em = theme.fontSize;
  ruler.font = fontOf(theme);
  const yTicks = (range, pixels) => {
    const ticks = ticksOf(plot.y, range, Math.max(3, pixels / (3.4 * em)));
    return thinned(ticks, range, pixels, em * 0.95).map(([place, label]) => [place, shortened(label, width * 0.36)]);
  };
  const titleRoom = (axis) => (axis.title && !axis.hidden ? 1.45 * em : 0);
  const bottom = plot.x.hidden ? 2 : 1.2 * em + 8 + titleRoom(plot.x);
  const right = plot.x.hidden ? 2 : 0.9 * em;
  const top = plot.y.hidden ? 2 : 0.5 * em;

  const arrange = (labels) => {
    // Whole steps of width keep the margin from twitching as the numbers change.
    const left = plot.y.hidden ? right : Math.max(2, Math.ceil(labels / em)) * em + 7 + titleRoom(plot.y);
    const box = { left, top, width: Math.max(width - left - right, 10), height: Math.max(height - top - bottom, 10) };
    let [x, y] = ranges;
    const stretch = (plot.equal * box.width) / Math.abs(x[1] - x[0]) / (box.height / Math.abs(y[1] - y[0]));
    if (plot.equal && exact) {
      const [fitWidth, fitHeight] = stretch > 1 ? [box.width / stretch, box.height] : [box.width, box.height * stretch];
      box.left += (box.width - fitWidth) / 2;
      box.top += (box.height - fitHeight) / 2;
      Object.assign(box, { width: fitWidth, height: fitHeight });
    } else if (plot.equal) [x, y] = stretch > 1 ? [widened(x, stretch), y] : [x, widened(y, 1 / stretch)];
    return { box, x, y };
  };
  const trial = arrange(2 * em);
  const { box, x, y } = arrange(widest(yTicks(trial.y, trial.box.height)));
  let xTicks = ticksOf(plot.x, x, Math.max(3, box.width / (4.6 * em)));
  if (plot.x.ticks)
    xTicks = xTicks.map(([place, label]) => [place, shortened(label, Math.max(box.width / xTicks.length - 6, 4 * em))]);

  const toPixel = (axis, [low, high], start, length) => {
    const [scale, lowest, highest] = [
      length / (high - low),
      high > low ? start : start + length,
      high > low ? start + length : start,
    ];
    return (value) => {
      if (value === Infinity || value === -Infinity) return value > 0 ? highest : lowest;
      return clamp(start + (toAxis(axis, value) - low) * scale, -FAR, FAR);
    };
  };
  const toX = toPixel(plot.x, x, box.left, box.width);
  const toY = toPixel(plot.y, y, box.top + box.height, -box.height);
  const axisUnits = (px, py) => [
    x[0] + ((px - box.left) / box.width) * (x[1] - x[0]),
    y[1] - ((py - box.top) / box.height) * (y[1] - y[0]),
  ];
  return {
    box,
    ranges: [x, y],
    ticks: [thinned(xTicks, x, box.width, widest(xTicks) + 5), yTicks(y, box.height)],
    titles: [shortened(plot.x.title, Math.max(box.width, width * 0.8)), shortened(plot.y.title, height)],
    toX,
    toY,
    axisUnits,
    toData(px, py) {
      const [u, v] = axisUnits(px, py);
      return [fromAxis(plot.x, u), fromAxis(plot.y, v)];
    },
    /** Pixels x, y and a depth for each vertex. */
    project({ data }) {
      const screen = new Float32Array((data.length / 2) * 3);
      for (let i = 0, j = 0; i < data.length; i += 2, j += 3) {
        screen[j] = toX(data[i]);
        screen[j + 1] = toY(data[i + 1]);
      }
      return screen;
    },
  };
}
