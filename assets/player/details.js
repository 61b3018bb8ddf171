// Under the picture: the formula with this step's arithmetic, and the engine's source following the timeline.

import { el, fill, setText } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** A copy of parsed MathML without anything that could link, load or run. */
function safeMath(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent;
  if (node.namespaceURI !== MATHML) return "";
  const copy = document.createElementNS(MATHML, node.localName);
  for (const { name, value } of node.attributes)
    if (!/^on|href|src|style$/.test(name) || name === "displaystyle") copy.setAttribute(name, value);
  copy.append(...Array.from(node.childNodes, safeMath));
  return copy;
}

export const typeset = (mathml) => safeMath(new DOMParser().parseFromString(mathml, "text/html").body.firstChild);

function codeLine(text) {
  const parts = text.split(
    /(#.*|"""(?:.*""")?|\b(?:def|for|in|while|if|elif|else|return|yield|from|not|and|or|break|lambda)\b)/,
  );
  const styled = parts.map((part, i) =>
    i % 2 ? el(/^[#"]/.test(part) ? "span.remark" : "span.keyword", {}, part) : part,
  );
  return el("span.code-line", {}, styled, "\n");
}

export class Details {
  constructor() {
    this.formula = el(".formula", { tabindex: 0, role: "group", "aria-label": "Formula" });
    this.arithmetic = el(".arithmetic");
    this.source = el(".source-code", { tabindex: 0, role: "group", "aria-label": "Source code" });
    this.maths = el("section", {}, el("h2", {}, "The maths"), this.formula, this.arithmetic);
    this.code = el("section", {}, el("h2", {}, "The code that ran"), this.source);
    this.element = el(".details", {}, this.maths, this.code);
    // Following the timeline out of sight would only cost frames.
    this.observer = new IntersectionObserver(([entry]) => {
      this.inSight = entry.isIntersecting;
      this.draw(this.frame);
    });
    this.observer.observe(this.element);
  }

  set(scene) {
    if (String(scene.formula) !== String(this.scene?.formula))
      fill(
        this.formula,
        scene.formula.map((parts) => el(".formula-line", {}, parts.map(typeset))),
      );
    if (scene.code?.text !== this.scene?.code?.text)
      fill(this.source, (scene.code?.text.split("\n") ?? []).map(codeLine));
    this.maths.hidden = !scene.formula.length && !scene.arithmetic.length;
    this.code.hidden = !scene.code;
    this.scene = scene;
  }

  draw(frame) {
    this.frame = frame;
    if (!this.scene || !this.inSight) return;
    const { arithmetic, code } = this.scene;
    setText(this.arithmetic, arithmetic[Math.min(frame, arithmetic.length - 1)] ?? "");
    const [first, last] = code?.lit.length ? code.lit.row(Math.min(frame, code.lit.length - 1)).data : [-1, -1];
    for (const [i, line] of [...this.source.children].entries())
      line.classList.toggle("ms-lit", i >= first && i <= last);
  }
}
