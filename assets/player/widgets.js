// One kind of input for each kind of setting. A widget is {input, aside, show(text)}; values are always text.
// `change(text, stroke)` reports a new value; moves of one slider drag share a stroke.

import { button, clamp, el } from "./dom.js";
import { formatNumber } from "./values.js";

const NOTCHES = 1000;
let strokes = 0;

function slider({ label, span: [low, high], log, zero, whole, live }, change) {
  const direct = whole && !log; // one notch a whole number
  const range = el("input", {
    type: "range",
    min: direct ? low : 0,
    max: direct ? high : NOTCHES,
    step: direct ? 1 : 5,
    "aria-label": label,
  });
  const box = el("input.value", {
    type: "text",
    inputmode: whole && low >= 0 ? "numeric" : "text", // iOS's decimal pad has no minus key, and often no point
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": `${label}, typed`,
  });
  let typing = false; // what is half typed is not overwritten
  box.addEventListener("input", () => (typing = true));
  box.addEventListener("blur", () => (typing = false));
  box.addEventListener("change", () => {
    const typed = box.value.trim();
    typing = false;
    change(typed || null);
  });
  const valueAt = (notch) => {
    if (direct) return notch;
    if (log && zero && notch === 0) return 0;
    const share = notch / NOTCHES;
    const value = log ? Number((low * (high / low) ** share).toPrecision(2)) : low + (high - low) * share;
    const rounded = log ? value : Number(value.toFixed(clamp(Math.ceil(-Math.log10((high - low) / 100)), 0, 20)));
    return clamp(whole ? Math.round(rounded) : rounded, low, high);
  };
  const notchOf = (value) =>
    direct
      ? value
      : NOTCHES * (log ? Math.log(Math.max(value, low) / low) / Math.log(high / low) : (value - low) / (high - low));
  const paint = (text) => {
    range.style.setProperty("--ms-filled", (range.value - range.min) / (range.max - range.min || 1));
    range.ariaValueText = text;
  };
  let [stroke, sent, held] = ["", "", false];
  const report = (streaming) => {
    const text = String(valueAt(range.valueAsNumber));
    box.value = text;
    paint(text);
    if (text === sent || (streaming && !live)) return;
    sent = text;
    stroke ||= `slide ${++strokes}`;
    change(text, stroke);
  };
  range.addEventListener("pointerdown", () => (held = true));
  for (const name of ["pointerup", "pointercancel"]) range.addEventListener(name, () => (held = false));
  range.addEventListener("input", () => report(true));
  range.addEventListener("change", () => {
    report(false);
    stroke = "";
  });
  const show = (text) => {
    if (held) return;
    sent = text;
    // Several notches can mean one value; leaving the thumb alone lets the arrow keys get past them.
    if (String(valueAt(range.valueAsNumber)) !== text) range.value = notchOf(Number(text));
    if (!typing) box.value = text.length > 8 ? formatNumber(Number(text)) : text;
    paint(text);
  };
  return { input: range, aside: box, show };
}

function choice({ label, options }, change) {
  const length = options.reduce((sum, [, name]) => sum + name.length + 3, 0);
  if (length <= 36) {
    const parts = options.map(([value, name]) => button("", name, () => change(value), { value }));
    const show = (text) => {
      for (const part of parts) part.ariaPressed = String(part.value === text);
    };
    return { input: el(".segments", { role: "group", "aria-label": label }, parts), show };
  }
  const list = options.map(([value, name]) => el("option", { value }, name));
  const select = el("select", { "aria-label": label, onchange: () => change(select.value) }, list);
  return { input: select, show: (text) => (select.value = text) };
}

function choices({ label, options }, change) {
  let picked = [];
  const toggle = (value) => {
    picked = picked.includes(value) ? picked.filter((other) => other !== value) : [...picked, value];
    mark();
    change(picked.length ? picked : null);
  };
  const chips = options.map(([value, name]) => button(".chip", name, () => toggle(value), { value, title: name }));
  const mark = () => {
    const chosen = new Set(picked);
    for (const chip of chips) chip.ariaPressed = String(chosen.has(chip.value));
  };
  const show = (_text, list) => {
    picked = list;
    mark();
  };
  const tools = options.length > 8 && [
    button(".link", "all", () => change(options.map(([value]) => value))),
    button(".link", "two", () => change((picked.length > 1 ? picked : options.map(([value]) => value)).slice(0, 2))),
  ];
  return {
    input: el(".chips", { role: "group", "aria-label": label }, chips),
    aside: tools && el("span", {}, tools),
    show,
  };
}

function toggle({ label }, change) {
  const box = el("input.switch", {
    type: "checkbox",
    role: "switch",
    "aria-label": label,
    onchange: () => change(String(box.checked)),
  });
  return { aside: box, show: (text) => (box.checked = text === "true") };
}

function text({ label }, change) {
  const box = el("input.text", { type: "text", spellcheck: "false", autocapitalize: "off", "aria-label": label });
  let shown = "";
  box.addEventListener("change", () => {
    shown = box.value;
    change(shown);
  });
  const show = (value) => {
    if (box.value === shown || !box.matches(":focus")) box.value = value;
    shown = value;
  };
  return { input: box, show };
}

export const WIDGETS = { slider, choice, choices, switch: toggle, text };
