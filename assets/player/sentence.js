// A file's task as one sentence. A column is picked in place; a phrase opens its controls underneath.

import { button, el, fill } from "./dom.js";

/** `menu` is an empty `Controls`, which shows those of the open phrase. */
export function sentence(host, menu) {
  const words = el("p.sentence", { "data-testid": "task" });
  const unused = el("ul.unused");
  const drawer = el(".drawer", { hidden: true }, menu.element, unused);
  let [pieces, open] = [/** @type {any[]} */ ([]), ""];

  const draw = () => {
    const focused = [...words.querySelectorAll("button, select")].findIndex((each) => each.matches(":focus"));
    fill(
      words,
      pieces.map((piece) => (piece.select ? pick(piece, host) : piece.menu ? phrase(piece) : piece)),
    );
    words.querySelectorAll("button, select")[focused]?.focus({ preventScroll: true });
    const piece = pieces.find((each) => each.menu === open);
    drawer.hidden = !piece;
    menu.set(piece?.controls.map((control) => ({ ...control, more: false })) ?? [], true);
    fill(unused, piece?.unused?.map(([name, why]) => leftOut(name, why, piece.controls[0], host)) ?? []);
  };
  const phrase = ({ menu: name, text }) => {
    const toggle = () => {
      open = open === name ? "" : name;
      draw();
    };
    return button(".phrase", text, toggle, { "aria-expanded": String(open === name) });
  };
  const show = (value) => {
    if (JSON.stringify(value) === JSON.stringify(pieces)) return;
    pieces = value;
    draw();
  };
  return { element: el(".control", {}, words, drawer), show, more: false };
}

/** The select lies unseen over its value, so that the phrase is as wide as its words. */
function pick({ select: { key, label, value, given, options }, likely }, host) {
  const option = ([each, name]) => el("option", { value: each, selected: each === value }, name);
  const others = options.filter(([each]) => !likely.includes(each)).map(option);
  const first = likely.map((name) => option([name, name]));
  const list = el(
    "select",
    { "aria-label": label, onchange: () => host.change({ [key]: list.value || null }) },
    first.length
      ? [el("optgroup", { label: "Likely" }, first), el("optgroup", { label: "Other columns" }, others)]
      : others,
    given && el("option", { value: "" }, "Choose for me"),
  );
  return el("span.phrase", { "data-setting": key }, el("span", { "aria-hidden": "true" }, value), list);
}

function leftOut(name, why, { key, list }, host) {
  const use = button(".link", "Use it", () => host.change({ [key]: [...list, name] }), { "aria-label": `Use ${name}` });
  return el("li", {}, el("b", {}, name), ` is left out: ${why}. `, use);
}
