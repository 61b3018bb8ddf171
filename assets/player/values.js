// Reading a track's properties at a moment on the timeline.
// A moment is {frame, from, eased}: `eased` of the way from frame `from` to `frame`.

import { NdArray } from "./wire.js";

export const stillAt = (frame) => ({ frame, from: frame, eased: 1 });

function atFrame({ values, index }, frame) {
  const place = index ? index.data[Math.min(frame, index.length - 1)] : frame;
  if (place < 0) return undefined; // this frame is still to come
  const last = Math.min(place, values.length - 1);
  return values instanceof NdArray ? values.row(last) : values[last];
}

export function at(value, { frame, from, eased }) {
  if (value?.kind !== "Frames") return value;
  const now = atFrame(value, frame);
  if (!value.glide || eased >= 1) return now;
  const before = atFrame(value, from);
  const mix = (a, b) => (Number.isFinite(a - b) ? a + (b - a) * eased : b);
  if (typeof now === "number") return mix(before, now);
  if (before === now || !now?.data || before.data.length !== now.data.length) return now;
  const data = new Float64Array(now.data.length);
  for (let i = 0; i < data.length; i++) data[i] = mix(before.data[i], now.data[i]);
  return new NdArray(data, now.shape);
}

/** A function from an item's number to its value, whether the property has one value or one an item. */
export function perItem(value, moment) {
  const now = at(value, moment);
  const list = now instanceof NdArray ? now.data : now;
  if (list === null || typeof list !== "object") return (_item) => list;
  return list.length === 1 ? (_item) => list[0] : (item) => list[item];
}

export function idsOf(track, moment) {
  return track.ids == null ? (item) => item : perItem(track.ids, moment);
}

/** Whether each item exists at this moment. */
export function aliveAt(track, moment) {
  const born = perItem(track.born ?? 0, moment);
  const dies = perItem(track.dies ?? Infinity, moment);
  return (item) => born(item) <= moment.frame && moment.frame < dies(item);
}

/** Whether the track has this frame yet: the others of a large one follow the frame on screen. */
export const hasArrived = (track, moment) =>
  Object.values(track).every((value) => !(value?.held >= 0) || at(value, moment));

export function moves(track) {
  return track.born != null || track.dies != null || Object.values(track).some((value) => value?.kind === "Frames");
}

export function formatNumber(value, digits = 4) {
  if (typeof value !== "number") return String(value ?? "");
  if (Number.isNaN(value)) return "missing";
  const size = Math.abs(value);
  const long = size >= 10 ** digits && size < 1e15;
  const rounded = long ? Math.round(value) : Number(value.toPrecision(digits));
  return (size && size < 1e-4 ? rounded.toExponential() : String(rounded)).replaceAll("-", "−");
}
