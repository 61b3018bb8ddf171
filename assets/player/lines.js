// Drawing and finding the items of a Lines track: paths, segments, arrows and filled shapes.

import { clamp } from "./dom.js";
import { traceMarker } from "./points.js";
import { colours, opacities, setStroke } from "./style.js";
import { tipLabel } from "./text.js";
import { at, perItem } from "./values.js";

/** Calls `visit(item, vertices, opacity)` for each line that shows; vertices are x, y, depth in pixels. */
function eachLine(track, view, visit) {
  const xy = at(track.xy, view.moment);
  if (!xy.data.length) return;
  const [screen, length] = [view.projection.project(xy), xy.shape.at(-2)];
  const [opacity, reveal] = [opacities(track, view), perItem(track.reveal ?? length, view.moment)];
  for (let item = 0; item < screen.length / 3 / length; item++) {
    const shown = Math.min(reveal(item), length);
    if (!(opacity(item) > 0 && shown > 0)) continue;
    let end = 3 * (item * length + Math.ceil(shown));
    if (shown % 1 && shown > 1) {
      for (const i of [end - 3, end - 2]) screen[i] = screen[i - 3] + (screen[i] - screen[i - 3]) * (shown % 1);
    }
    while (end > 3 * item * length && Number.isNaN(screen[end - 3] + screen[end - 2])) end -= 3;
    if (end > 3 * item * length) visit(item, screen.subarray(3 * item * length, end), opacity(item));
  }
}

function trace(pen, vertices, closed) {
  let down = false;
  for (let i = 0; i < vertices.length; i += 3) {
    const gap = Number.isNaN(vertices[i] + vertices[i + 1]);
    if (!gap && down) pen.lineTo(vertices[i], vertices[i + 1]);
    else if (!gap) pen.moveTo(vertices[i], vertices[i + 1]);
    down = !gap;
  }
  if (closed) pen.closePath();
}

/** Draw an arrow's head, and pull the line's end back so that it does not blunt the point. */
function drawHead(pen, vertices, width) {
  const n = vertices.length;
  const [x, y, dx, dy] = [
    vertices[n - 3],
    vertices[n - 2],
    vertices[n - 3] - vertices[n - 6],
    vertices[n - 2] - vertices[n - 5],
  ];
  const length = Math.hypot(dx, dy);
  if (!(length > 0.5)) return;
  const size = Math.min(5 + 2.6 * width, n > 6 ? Infinity : length * 0.7);
  const [u, v] = [(dx / length) * size, (dy / length) * size];
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x - u - 0.45 * v, y - v + 0.45 * u);
  pen.lineTo(x - u + 0.45 * v, y - v - 0.45 * u);
  pen.fill();
  if (size < length) vertices.set([x - u * 0.9, y - v * 0.9], n - 3);
}

function drawDots(pen, vertices, radius) {
  let [lastX, lastY] = [Infinity, Infinity];
  for (let i = 0; i < vertices.length; i += 3) {
    const gap = Number.isNaN(vertices[i] + vertices[i + 1]);
    if (gap || Math.hypot(vertices[i] - lastX, vertices[i + 1] - lastY) <= radius) continue;
    [lastX, lastY] = [vertices[i], vertices[i + 1]];
    traceMarker(pen, 0, lastX, lastY, radius);
    pen.fill();
  }
}

function draw(pen, track, view) {
  const { moment, theme } = view;
  const [colour, width, fill] = [colours(track, view), perItem(track.width, moment), perItem(track.fill, moment)];
  const label = perItem(track.label, moment);
  let dressed = "";
  eachLine(track, view, (item, vertices, opacity) => {
    const [x, y, stroke] = [
      vertices[vertices.length - 3],
      vertices[vertices.length - 2],
      width(item) * theme.thickness,
    ];
    const dress = `${colour(item)} ${stroke}`;
    if (dress !== dressed) {
      pen.fillStyle = colour(item);
      setStroke(pen, colour(item), stroke, view.ghost ? "dash" : track.dash);
      dressed = dress;
    }
    pen.globalAlpha = opacity;
    if (track.arrow) drawHead(pen, vertices, stroke);
    pen.beginPath();
    trace(pen, vertices, track.closed || fill(item) > 0);
    if (fill(item) > 0 && !view.ghost) {
      pen.globalAlpha = opacity * fill(item);
      pen.fill();
      pen.globalAlpha = opacity;
    }
    if (stroke > 0) pen.stroke();
    if (track.dots) drawDots(pen, vertices, (track.dots * theme.markerScale) / 2);
    if (track.reveal != null && !track.arrow && !fill(item) && width(item) >= 1.5) {
      traceMarker(pen, 0, x, y, stroke * 0.8 + 2.6);
      pen.fill();
    }
    if (label(item) && !view.ghost) view.labels.push(tipLabel(label(item), x, y, colour(item), view.fade));
  });
}

function encloses(vertices, x, y) {
  let inside = false;
  for (let i = 0, j = vertices.length - 3; i < vertices.length; j = i, i += 3) {
    const [xi, yi, xj, yj] = [vertices[i], vertices[i + 1], vertices[j], vertices[j + 1]];
    if (yi > y !== yj > y && x < xi + ((xj - xi) * (y - yi)) / (yj - yi)) inside = !inside;
  }
  return inside;
}

function distanceTo(vertices, x, y) {
  let least = Infinity;
  for (let i = 3; i < vertices.length; i += 3) {
    const [dx, dy, px, py] = [
      vertices[i] - vertices[i - 3],
      vertices[i + 1] - vertices[i - 2],
      x - vertices[i - 3],
      y - vertices[i - 2],
    ];
    const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0, 1);
    const distance = Math.hypot(px - along * dx, py - along * dy);
    if (distance < least) least = distance;
  }
  return least;
}

function find(track, view, x, y, slack) {
  const fill = perItem(track.fill, view.moment);
  /** @type {any} */
  let best = null;
  eachLine(track, view, (item, vertices) => {
    const area = track.closed || fill(item) > 0;
    const distance = area ? (encloses(vertices, x, y) ? 0 : Infinity) : distanceTo(vertices, x, y);
    if (distance <= slack && !(best?.distance < distance)) best = { item, distance, x, y };
  });
  return best;
}

function highlight(pen, track, view, wanted) {
  const [colour, width, fill] = [
    colours(track, view),
    perItem(track.width, view.moment),
    perItem(track.fill, view.moment),
  ];
  eachLine(track, view, (item, vertices) => {
    if (!wanted(item)) return;
    const area = track.closed || fill(item) > 0;
    setStroke(pen, area ? view.theme.colour("ink") : colour(item), area ? 2.5 : width(item) * view.theme.thickness + 2);
    pen.beginPath();
    trace(pen, vertices, area);
    pen.stroke();
  });
}

function spots(track, view) {
  const middles = [];
  eachLine(track, view, (_, vertices) => {
    const mean = (d) =>
      vertices.reduce((sum, value, i) => (i % 3 === d ? sum + value : sum), 0) / (vertices.length / 3);
    middles.push([mean(0), mean(1)]);
  });
  return middles;
}

export const Lines = { draw, find, highlight, spots };
