// Drawing and finding the items of Field, Regions and Image tracks.

import { chained, contour, smoothed } from "./contours.js";
import { clamp } from "./dom.js";
import { opacities, setStroke } from "./style.js";
import { packed, penOf, ramp } from "./theme.js";
import { at } from "./values.js";

function paintField(track, [values], theme, pixels) {
  const { data, shape } = values;
  if (track.scale.length) {
    const [colours, [low, high]] = [cached(track, theme.key, () => ramp(track.scale, theme)), track.limits];
    const scale = 255 / (high - low || 1);
    for (let i = 0; i < data.length; i++) {
      const level = (data[i] - low) * scale;
      pixels[i] = Number.isNaN(level) ? 0 : colours[level < 0 ? 0 : level > 255 ? 255 : (level + 0.5) | 0];
    }
  }
  const levels = Array.from(track.levels.data ?? track.levels);
  return levels.flatMap((level) => chained(contour(data, shape[0], shape[1], level, [])));
}

function paintRegions(track, [winner, margin], theme, pixels) {
  const [groups, palette] = [winner.data, track.palette.map(theme.rgb)];
  const lead = margin?.data ?? new Uint8Array(groups.length).fill(255);
  for (let i = 0; i < groups.length; i++) {
    const colour = palette[groups[i] % palette.length];
    pixels[i] = colour ? packed(colour[0], colour[1], colour[2], track.strength * (30 + lead[i] * (225 / 255))) : 0;
  }
  if (!track.line) return [];
  // Each border belongs to two groups, so the last group's borders are drawn by the others.
  const present = [...new Set(groups)].slice(0, -1);
  const signed = new Float32Array(groups.length);
  const atJunction = (x, y) => {
    if (present.length < 2) return false;
    const around = (place) => [Math.ceil(place - 1), Math.floor(place + 1), Math.round(place)];
    const near = around(y).flatMap((row) => around(x).map((column) => groups[row * winner.shape[1] + column]));
    return new Set(near.filter((group) => group !== undefined)).size > 2;
  };
  return present.flatMap((group) => {
    for (let i = 0; i < groups.length; i++) signed[i] = groups[i] === group ? lead[i] + 0.5 : -lead[i] - 0.5;
    const borders = chained(contour(signed, winner.shape[0], winner.shape[1], 0, []));
    return track.smooth ? borders.map((line) => smoothed(line, atJunction)) : borders;
  });
}

function paintImage(_track, [{ data, shape }, palette], _theme, pixels) {
  const colourAt = (source, i, depth) =>
    packed(source[i], source[i + 1], source[i + 2], depth > 3 ? source[i + 3] : 255);
  if (shape.length === 3) for (let i = 0; i < pixels.length; i++) pixels[i] = colourAt(data, i * shape[2], shape[2]);
  else {
    const table = palette
      ? Uint32Array.from({ length: palette.length }, (_, i) =>
          colourAt(palette.data, i * palette.shape[1], palette.shape[1]),
        )
      : Uint32Array.from({ length: 256 }, (_, grey) => packed(grey, grey, grey, 255));
    for (let i = 0; i < pixels.length; i++) pixels[i] = table[data[i]];
  }
  return [];
}

const KINDS = {
  Field: { paint: paintField, cells: ["values"], whole: [] },
  Regions: { paint: paintRegions, cells: ["winner", "margin"], whole: [] },
  Image: { paint: paintImage, cells: ["pixels"], whole: ["palette"] },
};

const memory = new WeakMap();

function cached(track, key, make) {
  if (!memory.has(track)) memory.set(track, new Map());
  const store = memory.get(track);
  if (!store.has(key)) store.set(key, make());
  return store.get(key);
}

/** One item's bitmap and contour lines, repainted only when its arrays change. */
function painted(track, item, many, { moment, theme }) {
  const { paint, cells, whole } = KINDS[track.kind];
  const own = cells.map((name) => at(track[name], moment)).map((array) => (many ? array?.row(item) : array));
  const inputs = [...own, ...whole.map((name) => at(track[name], moment)), theme.key];
  const [rows, columns] = own[0].shape;
  const slot = cached(track, `${item} ${rows} ${columns}`, () => ({
    pen: penOf(columns, rows),
    image: new ImageData(columns, rows),
  }));
  if (!inputs.every((input, i) => input === slot.inputs?.[i])) {
    slot.lines = paint(track, inputs, theme, new Uint32Array(slot.image.data.buffer));
    slot.pen.putImageData(slot.image, 0, 0);
    slot.inputs = inputs;
  }
  return slot;
}

function rectangle({ toX, toY }, edges) {
  const [left, right, bottom, top] = edges;
  return [toX(left), toY(top), toX(right) - toX(left), toY(bottom) - toY(top)];
}

/** The items that show, as {item, opacity, place: [x, y, width, height] in pixels}. */
function laid(track, view) {
  const [{ data }, opacity] = [at(track.extent, view.moment), opacities(track, view)];
  return Array.from({ length: data.length / 4 }, (_, item) => ({
    item,
    opacity: opacity(item),
    place: rectangle(view.projection, data.subarray(4 * item, 4 * item + 4)),
  })).filter(({ opacity, place }) => opacity > 0 && !Number.isNaN(place[2] + place[3]));
}

/** Lines end at the outermost cells' centres. This carries one on, in its own direction, half a cell to the edge. */
function carriedOn(line, end, before, counts) {
  const [place, stride] = [
    [line[end], line[end + 1]],
    [line[end] - line[before], line[end + 1] - line[before + 1]],
  ];
  const outward = [0, 1].find((d) => (place[d] === 0 || place[d] === counts[d] - 1) && Math.abs(stride[d]) > 1e-6);
  if (outward === undefined) return place;
  const times = Math.min(0.5 / Math.abs(stride[outward]), 3 / Math.hypot(...stride));
  return place.map((value, d) => clamp(value + times * stride[d], -0.5, counts[d] - 0.5));
}

function strokeContours(pen, lines, { width: columns, height: rows }, place) {
  const [x, y, width, height] = place;
  const to = (column, row) => pen.lineTo(x + (width * (column + 0.5)) / columns, y + height * (1 - (row + 0.5) / rows));
  for (const line of lines) {
    pen.beginPath();
    to(...carriedOn(line, 0, 2, [columns, rows]));
    for (let i = 0; i < line.length; i += 2) to(line[i], line[i + 1]);
    to(...carriedOn(line, line.length - 2, line.length - 4, [columns, rows]));
    pen.stroke();
  }
}

function draw(pen, track, view) {
  const [many, { theme, ghost }] = [at(track.extent, view.moment).shape.length > 1, view];
  const picture = track.kind === "Image";
  if (ghost && (many || track.clip)) return;
  if (track.clip) {
    pen.beginPath();
    pen.rect(...rectangle(view.projection, at(track.clip, view.moment).data));
    pen.clip();
  }
  for (const { item, opacity, place } of laid(track, view)) {
    const { pen: sheet, lines } = painted(track, item, many, view);
    const [x, y, width, height] = place;
    // A pinned picture cannot show through another, so it becomes an inset.
    const size = ghost ? 0.36 : 1;
    Object.assign(pen, { globalAlpha: ghost && picture ? 1 : opacity, imageSmoothingEnabled: track.smooth });
    if (picture || (!ghost && track.scale?.length !== 0)) {
      pen.save();
      pen.translate(x, picture ? y : y + height);
      pen.scale((size * width) / sheet.canvas.width, ((picture ? size : -size) * height) / sheet.canvas.height);
      pen.drawImage(sheet.canvas, 0, 0, sheet.canvas.width, sheet.canvas.height);
      pen.restore();
    }
    if (lines.length) {
      setStroke(pen, theme.colour(track.line), track.width * theme.thickness, ghost ? "dash" : track.dash);
      strokeContours(pen, lines, sheet.canvas, place);
    }
    if (track.edge) outline(pen, place, theme.colour(track.edge), 1);
  }
}

function outline(pen, place, colour, width) {
  setStroke(pen, colour, width);
  pen.beginPath();
  pen.rect(...place);
  pen.stroke();
}

function find(track, view, x, y) {
  const between = (value, start, length) => (value - start) * (value - start - length) <= 0;
  const hit = laid(track, view).findLast(
    ({ place }) => between(x, place[0], place[2]) && between(y, place[1], place[3]),
  );
  return hit ? { item: hit.item, x, y } : null;
}

function highlight(pen, track, view, wanted) {
  for (const { item, place } of laid(track, view)) if (wanted(item)) outline(pen, place, view.theme.colour("ink"), 2.5);
}

const spots = (track, view) =>
  laid(track, view).map(({ place: [x, y, width, height] }) => [x + width / 2, y + height / 2]);

export const Raster = { draw, find, highlight, spots };
