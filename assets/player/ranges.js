// Axis ranges and ticks. Ranges are kept in axis units: powers of ten on a log axis.

import { NdArray } from "./wire.js";

export const toAxis = (axis, value) => (axis.log ? Math.log10(value) : value);
export const fromAxis = (axis, value) => (axis.log ? 10 ** value : value);

function everyArray(value) {
  const values = value?.kind === "Frames" ? value.values : value;
  return values instanceof NdArray ? [values] : (values ?? []);
}

/** The range of one axis: the given one, or one that holds the tracks in every frame, so that it stays still. */
export function rangeOf(axis, dimension, tracks) {
  if (axis.range) return axis.range.map((end) => toAxis(axis, end));
  let [low, high, snug] = [Infinity, -Infinity, true];
  const take = (value) => {
    if (!Number.isFinite(value) || (axis.log && value <= 0)) return;
    if (value < low) low = value;
    if (value > high) high = value;
  };
  for (const track of tracks) {
    for (const { data } of everyArray(track.extent)) {
      for (let i = 2 * dimension; i < data.length; i += 4) data.subarray(i, i + 2).forEach(take);
    }
    for (const { data, shape } of everyArray(track.xy ?? track.xyz)) {
      for (let i = dimension, step = shape.at(-1) || 1; i < data.length; i += step) take(data[i]);
      snug = false;
    }
  }
  if (low > high) return [0, 1];
  [low, high] = [toAxis(axis, low), toAxis(axis, high)];
  const room = high > low ? (snug ? 0 : 0.06) * (high - low) : Math.max(Math.abs(low) * 0.06, 0.5);
  return [low - room, high + room];
}

/** Whether the range on show can stay for a new run. Axes that hold still are easier to compare, and cost no redraw. */
export function stillSuits(shown, wanted) {
  if (!shown) return false;
  const [start, end] = wanted.map((value) => (value - shown[0]) / (shown[1] - shown[0]));
  return start >= 0 && end <= 1 && end - start > 0.8;
}

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const power = (exponent) =>
  `10${String(exponent)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => RAISED[+digit])}`;

function tickLabel(value, step, size) {
  if (size >= 1e15 || (size < 1e-4 && size > 0)) return value ? Number(value.toPrecision(6)).toExponential() : "0";
  const compact = step >= 1e4 && size / step < 1000;
  const decimals = compact ? 3 : Math.min(20, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)));
  const notation = compact ? "compact" : "standard";
  return formatter(notation, decimals, size >= 1e4)
    .format(value || 0)
    .replace("-", "−");
}

const formatters = new Map();

function formatter(notation, maximumFractionDigits, useGrouping) {
  const key = `${notation} ${maximumFractionDigits} ${useGrouping}`;
  if (!formatters.has(key))
    formatters.set(key, new Intl.NumberFormat("en", { notation, maximumFractionDigits, useGrouping }));
  return formatters.get(key);
}

function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.min(Math.floor(high / step + 1e-9) - first + 1, 100);
  return Array.from({ length: count || 0 }, (_, i) => (first + i) * step);
}

const DAY = 86_400_000;
const MONTH = 30.44;

/** Ticks at whole years, months, days or hours, on an axis of days since 1970. */
function dateTicks(low, high, count) {
  const least = (high - low) / Math.max(count, 2.5);
  const labelled = (places, parts) => {
    const format = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...parts });
    return places.filter((day) => day >= low && day <= high).map((day) => [day, format.format(Math.round(day * DAY))]);
  };
  const minutes = [1, 5, 15, 30, 60, 180, 360, 720].find((step) => step / 1440 >= least);
  const clock = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  if (minutes) return labelled(multiples(low, high, minutes / 1440), clock);
  const days = [1, 2, 7, 14].find((step) => step >= least);
  if (days) return labelled(multiples(low, high, days), { day: "numeric", month: "short", year: "numeric" });
  const months = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200].find((step) => step * MONTH >= least) ?? 12_000;
  const sinceYearZero = multiples(low / MONTH + 1970 * 12 - 1, high / MONTH + 1970 * 12 + 1, months);
  const firsts = sinceYearZero.map((month) => Date.UTC(1970, month - 1970 * 12) / DAY);
  return labelled(firsts, months < 12 ? { month: "short", year: "numeric" } : { year: "numeric" });
}

/** At most about `count` ticks, as [place in axis units, label]. */
export function ticksOf(axis, range, count) {
  const [low, high] = [Math.min(...range), Math.max(...range)];
  if (axis.hidden) return [];
  if (axis.ticks) {
    const places = axis.ticks.map(([value, label]) => [toAxis(axis, value), label]);
    return places.filter(([place]) => place >= low && place <= high);
  }
  if (axis.date && Math.max(-low, high) < 3e6) return dateTicks(low, high, count * 0.7);
  if (axis.log && high - low > 2) {
    const plain = low >= -4 && high <= 5;
    const exponents = multiples(low, high, Math.ceil((high - low) / count));
    return exponents.map((exponent) => [
      exponent,
      plain ? tickLabel(10 ** exponent, 10 ** exponent, 1) : power(exponent),
    ]);
  }
  if (axis.log && high - low > 0.7) {
    const digits = (high - low) * 3 > count + 1 ? [1, 3] : [1, 2, 5];
    const values = multiples(low - 1, high, 1).flatMap((exponent) => digits.map((digit) => digit * 10 ** exponent));
    const inside = values.filter((value) => Math.log10(value) >= low && Math.log10(value) <= high);
    return inside.map((value) => [Math.log10(value), tickLabel(value, value, value)]);
  }
  const [least, most] = [fromAxis(axis, low), fromAxis(axis, high)];
  const unit = 10 ** Math.floor(Math.log10((most - least) / count));
  const steps = [10, 5, 2, 1].map((digit) => digit * unit);
  const roomy = steps.findLast((option) => (most - least) / option <= count) ?? steps[0];
  // A lone tick tells nothing of the scale.
  const nice = steps.find((option) => option <= roomy && multiples(least, most, option).length > 1) ?? roomy;
  const step = axis.whole ? Math.max(nice, 1) : nice;
  const size = Math.max(-least, most);
  return multiples(least, most, step).map((value) => [toAxis(axis, value), tickLabel(value, step, size)]);
}
