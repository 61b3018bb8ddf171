// Where things go in a 2D panel: its margins and ticks, and the map between data and pixels.

import { clamp } from "./dom.js";
import { fromAxis, ticksOf, toAxis } from "./ranges.js";
import { wrapped } from "./text.js";
import { fontOf, widthOf } from "./theme.js";

const FAR = 1e6; // canvases drop shapes whose pixel coordinates are enormous

const linesOf = (text) => text.split("\n");
const widest = (ticks, font) =>
  Math.max(0, ...ticks.flatMap(([, label]) => linesOf(label).map((line) => widthOf(line, font))));
const tallest = (ticks) => Math.max(1, ...ticks.map(([, label]) => linesOf(label).length));

/** The label on at most `most` lines that fit the room, cut short if it must be. */
function fitted(label, font, room, most) {
  const lines = wrapped(label, font, room);
  const shortened = (line) => {
    let text = line;
    while (text.length > 2 && widthOf(text, font) > room) text = `${text.slice(0, -2)}…`;
    return text;
  };
  return [...lines.slice(0, most - 1), lines.slice(most - 1).join(" ")].filter(Boolean).map(shortened).join("\n");
}

/** Pixels from one tick to the next. */
const spacing = (ticks, range, pixels) =>
  ticks.length < 2
    ? pixels
    : Math.min(
        ...ticks.slice(1).map(([place], i) => Math.abs(((place - ticks[i][0]) / (range[1] - range[0])) * pixels)),
      );

/** Drop each tick that is too close to the one before for its label. */
function thinned(ticks, range, pixels, needed) {
  const kept = [];
  for (const tick of ticks) if (!kept.length || spacing([kept.at(-1), tick], range, pixels) >= needed) kept.push(tick);
  return kept;
}

function widened([low, high], factor) {
  const [middle, half] = [(low + high) / 2, ((high - low) / 2) * factor];
  return [middle - half, middle + half];
}

export function flatProjection(plot, ranges, width, height, theme, exact) {
  const [em, font] = [theme.fontSize, fontOf(theme)];
  const yTicks = (range, pixels) => {
    const ticks = thinned(ticksOf(plot.y, range, Math.max(3, pixels / (3.4 * em))), range, pixels, em * 0.95);
    const most = spacing(ticks, range, pixels) > 2.6 * em ? 2 : 1;
    return ticks.map(([place, label]) => [place, fitted(label, font, width * 0.42, most)]);
  };
  const xTicks = (range, pixels) => {
    let ticks = ticksOf(plot.x, range, Math.max(3, pixels / (4.6 * em)));
    const room = Math.max(spacing(ticks, range, pixels) - 6, 4 * em);
    if (plot.x.ticks) ticks = ticks.map(([place, label]) => [place, fitted(label, font, room, 2)]);
    return thinned(ticks, range, pixels, widest(ticks, font) + 5);
  };
  // A title is centred on its axis, so it has twice the room that is on its shorter side.
  const titlesFor = ({ left, top, width: across, height: down }) =>
    [
      [plot.x, left + across / 2, width],
      [plot.y, top + down / 2, height],
    ].map(([axis, middle, whole]) =>
      axis.hidden ? "" : fitted(axis.title, font, 2 * Math.min(middle, whole - middle) - 2, axis === plot.x ? 1 : 2),
    );
  const titleRoom = (title) => (title ? (0.2 + 1.3 * linesOf(title).length) * em : 0);
  const tickRoom = (rows) => (1.3 * rows - 0.1) * em + 8;
  const gap = Math.max(7, em / 2); // between the y axis's ticks and its title
  const right = plot.x.hidden ? 2 : 0.9 * em;
  const top = plot.y.hidden ? 2 : 0.6 * em;

  const arrange = (labels, rows, titles) => {
    // Whole steps of width keep the margin from twitching as the numbers change.
    const left = plot.y.hidden ? right : Math.max(2, Math.ceil(labels / em)) * em + gap + titleRoom(titles[1]);
    const bottom = plot.x.hidden ? top : tickRoom(rows) + titleRoom(titles[0]);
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
  // The margins decide the ticks, and the ticks the margins. Margins that only grow soon settle.
  let [labels, rows] = [2 * em, 1];
  const again = ({ box, x, y }) => {
    [labels, rows] = [
      Math.max(labels, widest(yTicks(y, box.height), font)),
      Math.max(rows, tallest(xTicks(x, box.width))),
    ];
    return arrange(labels, rows, titlesFor(box));
  };
  const { box, x, y } = again(again(again(arrange(labels, rows, [plot.x.title, plot.y.title]))));
  const whole = (tick) => {
    const middle = box.left + ((tick[0] - x[0]) / (x[1] - x[0])) * box.width;
    return Math.min(middle, width - middle) >= widest([tick], font) / 2;
  };
  const [ticks, titles] = [[xTicks(x, box.width).filter(whole), yTicks(y, box.height)], titlesFor(box)];
  const below = tickRoom(rows) + titleRoom(titles[0]) / 2;
  const beside = widest(ticks[1], font) + gap + titleRoom(titles[1]) / 2;
  const written = new Set(
    [...ticks.flat().map(([, label]) => label), ...titles].map((text) => text.replaceAll("\n", " ")),
  );
  const names = [plot.x, plot.y].flatMap((axis, d) =>
    axis.hidden ? [] : [axis.title, ...(axis.ticks ? ticksOf(axis, [x, y][d], 0).map(([, label]) => label) : [])],
  );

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
    ticks,
    titles: [
      { lines: linesOf(titles[0]), x: box.left + box.width / 2, y: box.top + box.height + below, angle: 0 },
      { lines: linesOf(titles[1]), x: box.left - beside, y: box.top + box.height / 2, angle: -Math.PI / 2 },
    ].filter(({ lines }) => lines[0]),
    /** The words that there was no room for. A number that is left off an axis can be told from its neighbours. */
    wanting: names.filter((name) => /\p{L}/u.test(name) && !written.has(name)),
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
