// The formula with this step's arithmetic, and the engine's source: under the picture, or one of them beside it.

import { button, el, fill, setText } from "./dom.js";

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

const TOKENS = /(#.*|"""(?:.*""")?|(?<![\w.])\w+(?:\.\w+)?)/;
const KEYWORD = /^(def|for|in|while|if|elif|else|return|yield|from|not|and|or|break|lambda)$/;

/** `link(name)` gives the button for a name that can be opened. */
function codeLines(text, link) {
  let quoting = false;
  const styled = (part, i, parts) => {
    const quotes = part.startsWith('"""');
    if (part === '"""') quoting = !quoting;
    if (quotes || quoting || (i % 2 && part.startsWith("#"))) return el("span.remark", {}, part);
    if (KEYWORD.test(part)) return el("span.keyword", {}, part);
    return (i % 2 && parts[i - 2] !== "def" && link(part)) || part;
  };
  return text.split("\n").map((line) => {
    const element = el("span.code-line", {}, line.split(TOKENS).map(styled), "\n");
    element.style.setProperty("--ms-indent", `${line.search(/\S|$/) + 4}ch`);
    return element;
  });
}

export class Workings {
  /** `moved()` is called when a part goes beside the picture, or back. */
  constructor(moved) {
    this.moved = moved;
    /** @type {string | null} The part that is wanted beside the picture. */
    this.wanted = null;
    this.formula = el(".formula", { tabindex: 0, role: "group", "aria-label": "Formula" });
    this.arithmetic = el(".arithmetic");
    this.source = el(".source-code", { tabindex: 0, role: "group", "aria-label": "Source code" });
    this.helper = el(".helper", { hidden: true });
    this.parts = {
      Formula: el("section", {}, el("h2", {}, "The formula"), this.formula, this.arithmetic),
      Code: el("section", {}, el("h2", {}, "The code that ran"), this.source, this.helper),
    };
    const toggle = (name) =>
      button(".quiet", name, () => this.setBeside(this.wanted === name ? null : name), {
        title: `Show the ${name.toLowerCase()} beside the picture`,
      });
    this.buttons = Object.keys(this.parts).map(toggle);
    this.aside = el(".beside", { hidden: true, tabindex: 0, role: "group", "aria-label": "Beside the picture" });
    this.element = el(".workings", {}, Object.values(this.parts));
    // Following the timeline out of sight would only cost frames.
    this.observer = new IntersectionObserver(([entry]) => {
      this.inSight = entry.isIntersecting;
      this.draw(this.frame);
    });
    this.observer.observe(this.element);
  }

  get beside() {
    return !this.aside.hidden;
  }

  /** `name` is "Formula", "Code" or null. */
  setBeside(name) {
    this.wanted = name;
    this.moved();
  }

  set(scene, concealed) {
    if (String(scene.formula) !== String(this.scene?.formula))
      fill(
        this.formula,
        scene.formula.map((parts) => el(".formula-line", {}, parts.map(typeset))),
      );
    const changed = scene.code?.text !== this.scene?.code?.text;
    this.scene = scene;
    if (changed) {
      fill(this.source, this.lines(scene.code?.text ?? ""));
      this.helper.hidden = true;
    }
    this.parts.Formula.hidden = !scene.formula.length && !scene.arithmetic.length;
    this.parts.Code.hidden = !scene.code;
    for (const [i, [name, part]] of Object.entries(this.parts).entries()) {
      const home = name === this.wanted ? this.aside : this.element;
      if (part.parentElement !== home) home[i ? "append" : "prepend"](part);
      Object.assign(this.buttons[i], { hidden: part.hidden, ariaPressed: String(name === this.wanted) });
    }
    this.aside.hidden = concealed || !this.wanted || this.parts[this.wanted].hidden;
    this.aside.dataset.part = this.wanted;
  }

  lines(text) {
    const helpers = new Map(this.scene.code?.helpers);
    const link = (name) => helpers.has(name) && button(".call", name, () => this.open(name, helpers.get(name)));
    return codeLines(text, link);
  }

  open(name, text) {
    const close = button(".dismiss", "×", () => (this.helper.hidden = true), { "aria-label": `Close ${name}` });
    const source = el(".source-code", { tabindex: 0, role: "group", "aria-label": name }, this.lines(text));
    fill(this.helper, el(".dialog-head", {}, el("h3", {}, name), close), source);
    this.helper.hidden = false;
    source.focus({ preventScroll: true });
    this.helper.scrollIntoView({ block: "nearest" });
  }

  draw(frame) {
    this.frame = frame;
    if (!this.scene || !(this.inSight || this.beside)) return;
    const { arithmetic, code } = this.scene;
    setText(this.arithmetic, arithmetic[Math.min(frame, arithmetic.length - 1)] ?? "");
    const [first, last] = code?.lit.length ? code.lit.row(Math.min(frame, code.lit.length - 1)).data : [-1, -1];
    const lines = [...this.source.children];
    for (const [i, line] of lines.entries()) line.classList.toggle("ms-lit", i >= first && i <= last);
    if (this.beside && this.wanted === "Code" && lines[last] && this.helper.hidden) {
      const { aside } = this;
      aside.scrollTop = Math.min(
        lines[first].offsetTop,
        Math.max(aside.scrollTop, lines[last].offsetTop + 2 * lines[last].offsetHeight - aside.clientHeight),
      );
    }
  }
}
