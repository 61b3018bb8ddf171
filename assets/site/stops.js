// A slider that snaps to the recorded values, one notch each. A typed number goes to the nearest of them.

import { el } from "../player/dom.js";
import { formatNumber } from "../player/values.js";
import { nearest } from "./position.js";

let strokes = 0;

export function stops({ label, options }, change) {
  const range = el("input.stops", { type: "range", max: options.length - 1, "aria-label": label });
  const box = el("input.value", { type: "text", "aria-label": `${label}, typed` });
  let [stroke, shown] = ["", ""];
  const paint = (text) => {
    shown = text;
    range.value = Math.max(nearest(options, text), 0);
    range.ariaValueText = box.value = text.length > 8 ? formatNumber(Number(text)) : text;
    range.style.setProperty("--ms-filled", range.value / range.max);
  };
  range.style.setProperty("--ms-gaps", options.length > 24 ? 1 : options.length - 1);
  range.addEventListener("input", () => {
    stroke ||= `slide ${++strokes}`;
    paint(options[range.value]);
    change(shown, stroke);
  });
  range.addEventListener("change", () => (stroke = ""));
  box.addEventListener("change", () => {
    const typed = box.value.trim();
    if (!typed) return change(null);
    paint(options[nearest(options, typed)] ?? shown);
    change(shown);
  });
  return { input: range, aside: box, show: (text) => text === shown || paint(text) };
}
