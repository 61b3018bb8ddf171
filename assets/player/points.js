// Drawing and finding the items of a Points track.

import { channelsOf, colours, opacities, setStroke } from "./style.js";
import { penOf } from "./theme.js";
import { at, perItem } from "./values.js";

const MANY = 700; // above this, stamping pixels is far quicker than filling shapes
const corners = (count, turn, radius) =>
  Array.from({ length: count }, (_, i) => {
    const angle = turn + (2 * Math.PI * i) / count;
    return [radius(i) * Math.sin(angle), -radius(i) * Math.cos(angle)];
  });
const plus = (turn) =>
  [0, 1, 2, 3].flatMap((quarter) => {
    const [cos, sin] = [Math.cos(turn + (quarter * Math.PI) / 2), Math.sin(turn + (quarter * Math.PI) / 2)];
    return [
      [-0.38, -1.15],
      [0.38, -1.15],
      [0.38, -0.38],
    ].map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
  });

// In the order of the markers in dashboard/scene/theme.py; the circle has no corners.
const SHAPES = [
  null,
  corners(3, 0, () => 1.35),
  corners(4, Math.PI / 4, () => 1.24),
  corners(4, 0, () => 1.28),
  corners(3, Math.PI, () => 1.35),
  plus(0),
  plus(Math.PI / 4),
  corners(10, 0, (i) => (i % 2 ? 0.62 : 1.45)),
];

export function traceMarker(pen, marker, x, y, radius) {
  const shape = SHAPES[marker % SHAPES.length];
  pen.beginPath();
  if (shape) for (const [dx, dy] of shape) pen.lineTo(x + dx * radius, y + dy * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.closePath();
}

export const handlesAmong = (tracks) => tracks.filter(({ kind, on_drag }) => kind === "Points" && on_drag);

export function layPoints(track, view) {
  const screen = view.projection.project(at(track.xy, view.moment));
  const [size, opacity] = [perItem(track.size, view.moment), opacities(track, view)];
  const order = [];
  for (let item = 0; item < screen.length / 3; item++) {
    if (opacity(item) > 0 && size(item) > 0 && !Number.isNaN(screen[3 * item] + screen[3 * item + 1])) order.push(item);
  }
  if (view.projection.deep) order.sort((a, b) => screen[3 * b + 2] - screen[3 * a + 2]);
  return {
    screen,
    order,
    opacity,
    radius: (item) => (size(item) * view.theme.markerScale) / 2,
    marker: perItem(track.marker ?? track.group ?? 0, view.moment),
    hollow: perItem(track.hollow, view.moment),
  };
}

function isOnEdge({ screen, radius }, { left, top, width, height }, item) {
  const [x, y] = [screen[3 * item] - left, screen[3 * item + 1] - top];
  const inside = Math.min(x, y, width - x, height - y);
  return inside > -1 && inside < radius(item);
}

function draw(pen, track, view) {
  const laid = layPoints(track, view);
  if (view.onlyOnEdge) laid.order = laid.order.filter((item) => isOnEdge(laid, view.projection.box, item));
  if (laid.order.length > MANY && pen.canvas && !track.edge) return stampAll(pen, track, view, laid);
  const { screen, radius } = laid;
  const colour = colours(track, view);
  const edge = view.theme.colour(track.edge ?? "paper");
  setStroke(pen, edge, 1);
  for (const item of laid.order) {
    const hollow = laid.hollow(item);
    pen.globalAlpha = laid.opacity(item);
    traceMarker(pen, laid.marker(item), screen[3 * item], screen[3 * item + 1], radius(item));
    pen.strokeStyle = hollow ? colour(item) : edge;
    pen.lineWidth = (hollow ? 1.5 : track.edge ? Math.min(radius(item) / 4, 2) : 0.6) * view.theme.markerScale;
    if (!hollow) {
      pen.fillStyle = colour(item);
      pen.fill();
    }
    if (hollow || track.edge || radius(item) > 2.9) pen.stroke();
  }
}

const stamps = new Map();

/** A marker's coverage of a small square of pixels. */
function stampOf(marker, radius, hollow) {
  const key = Math.round(radius * 2) * 32 + (Math.max(marker, 0) % SHAPES.length) * 2 + (hollow ? 1 : 0);
  if (!stamps.has(key)) {
    const half = Math.ceil(radius * 1.45 + 1);
    const pen = penOf(2 * half, 2 * half);
    traceMarker(pen, marker, half, half, Math.max(Math.round(radius * 2) / 2, 0.5));
    pen.lineWidth = Math.max(1, radius / 2.8);
    if (hollow) pen.stroke();
    else pen.fill();
    const { data } = pen.getImageData(0, 0, 2 * half, 2 * half);
    const cells = [];
    for (let i = 0; i < data.length / 4; i++) {
      if (data[4 * i + 3] > 8) cells.push((i % (2 * half)) - half, Math.floor(i / (2 * half)) - half, data[4 * i + 3]);
    }
    stamps.set(key, Int16Array.from(cells));
  }
  return stamps.get(key);
}

const sheets = new WeakMap();

function stampAll(pen, track, view, { screen, order, opacity, radius, marker, hollow }) {
  const { width, height } = pen.canvas;
  if (sheets.get(pen)?.image.width !== width || sheets.get(pen)?.image.height !== height) {
    sheets.set(pen, { image: new ImageData(width, height), sheet: penOf(width, height) });
  }
  const { image, sheet } = sheets.get(pen);
  const { a: ratio, e: shiftX, f: shiftY } = pen.getTransform();
  const [pixels, colour] = [image.data.fill(0), channelsOf(track, view)];
  for (const item of order) {
    const [x, y] = [Math.round(screen[3 * item] * ratio + shiftX), Math.round(screen[3 * item + 1] * ratio + shiftY)];
    const cells = stampOf(marker(item), radius(item) * ratio, hollow(item));
    const [rgb, strength] = [colour(item), opacity(item)];
    for (let i = 0; i < cells.length; i += 3) {
      const column = x + cells[i];
      const row = y + cells[i + 1];
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const p = 4 * (row * width + column);
      const cover = cells[i + 2] * strength;
      const total = cover + pixels[p + 3] * (1 - cover / 255);
      const share = cover / total;
      pixels[p] += (rgb[0] - pixels[p]) * share;
      pixels[p + 1] += (rgb[1] - pixels[p + 1]) * share;
      pixels[p + 2] += (rgb[2] - pixels[p + 2]) * share;
      pixels[p + 3] = total;
    }
  }
  sheet.putImageData(image, 0, 0);
  pen.globalAlpha = 1;
  pen.drawImage(sheet.canvas, -shiftX / ratio, -shiftY / ratio, width / ratio, height / ratio);
}

function find(track, view, x, y, slack) {
  const { screen, order, radius } = layPoints(track, view);
  /** @type {any} */
  let best = null;
  for (const item of order) {
    const distance = Math.hypot(screen[3 * item] - x, screen[3 * item + 1] - y);
    if (distance <= radius(item) + slack && !(best?.distance < distance)) {
      best = { item, distance, x: screen[3 * item], y: screen[3 * item + 1] };
    }
  }
  return best;
}

function highlight(pen, track, view, wanted) {
  const { screen, order, radius } = layPoints(track, view);
  const items = order.filter(wanted).slice(0, MANY);
  setStroke(pen, view.theme.colour("ink"), items.length > 5 ? 1 : 2);
  for (const item of items) {
    traceMarker(pen, 0, screen[3 * item], screen[3 * item + 1], radius(item) + (items.length > 5 ? 1.5 : 4));
    pen.stroke();
  }
}

function spots(track, view) {
  const { screen, order } = layPoints(track, view);
  return order.map((item) => [screen[3 * item], screen[3 * item + 1]]);
}

export const Points = { draw, find, highlight, spots };
