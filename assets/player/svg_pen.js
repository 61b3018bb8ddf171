// A stand-in for a canvas context that writes SVG. It has just what the tracks use.

import { penOf } from "./theme.js";

const round = (value) => Math.round(value * 100) / 100;
const STATE = [
  "fillStyle",
  "strokeStyle",
  "lineWidth",
  "globalAlpha",
  "font",
  "textAlign",
  "imageSmoothingEnabled",
  "dash",
  "matrix",
  "parent",
];

export class SvgPen {
  constructor(width, height) {
    this.root = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.parent = this.root;
    const frame = {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    };
    for (const [name, value] of Object.entries(frame)) this.root.setAttribute(name, value);
    this.fillStyle = this.strokeStyle = "#000";
    this.lineWidth = this.globalAlpha = 1;
    this.font = "13px sans-serif";
    this.textAlign = "left";
    this.imageSmoothingEnabled = true;
    this.dash = [];
    this.matrix = new DOMMatrix();
    this.saved = [];
    this.path = "";
    this.clips = 0;
    this.ruler = penOf(1, 1);
  }

  add(tag, attributes, parent = this.parent) {
    const element = /** @type {any} */ (document.createElementNS(this.root.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    return parent.appendChild(element);
  }

  mark(tag, attributes) {
    return this.add(tag, { ...attributes, opacity: round(this.globalAlpha), transform: this.matrix });
  }

  save() {
    this.saved.push(Object.fromEntries(STATE.map((name) => [name, this[name]])));
  }
  restore() {
    Object.assign(this, this.saved.pop());
  }
  translate(x, y) {
    this.matrix = this.matrix.translate(x, y);
  }
  scale(x, y) {
    this.matrix = this.matrix.scale(x, y);
  }
  rotate(angle) {
    this.matrix = this.matrix.rotate((angle * 180) / Math.PI);
  }
  setLineDash(dash) {
    this.dash = dash;
  }
  beginPath() {
    this.path = "";
  }
  closePath() {
    this.path += "Z";
  }
  moveTo(x, y) {
    this.path += `M${round(x)} ${round(y)}`;
  }
  lineTo(x, y) {
    this.path += `${this.path ? "L" : "M"}${round(x)} ${round(y)}`;
  }
  rect(x, y, width, height) {
    this.path += `M${round(x)} ${round(y)}h${round(width)}v${round(height)}h${round(-width)}Z`;
  }
  fill() {
    this.mark("path", { d: this.path, fill: this.fillStyle });
  }
  stroke() {
    this.mark("path", { d: this.path, ...this.stroking() });
  }
  fillText(text, x, y) {
    this.write(text, x, y, { fill: this.fillStyle });
  }
  strokeText(text, x, y) {
    this.write(text, x, y, this.stroking());
  }

  /** Only whole circles are ever drawn. */
  arc(x, y, radius) {
    const r = round(radius);
    this.path += `M${round(x - r)} ${round(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  stroking() {
    return {
      fill: "none",
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-dasharray": this.dash.join(" ") || "none",
    };
  }

  write(text, x, y, paint) {
    const element = this.mark("text", { x: round(x), y: round(y), "dominant-baseline": "central", ...paint });
    Object.assign(element.style, { font: this.font, textAnchor: this.textAlign === "center" ? "middle" : "start" });
    // A viewer may lack the font; holding the width keeps neighbours from overlapping.
    element.setAttribute("textLength", round(this.measureText(text).width));
    element.setAttribute("lengthAdjust", "spacingAndGlyphs");
    element.textContent = text;
  }

  measureText(text) {
    this.ruler.font = this.font;
    return this.ruler.measureText(text);
  }

  clip() {
    const id = `clip${++this.clips}`;
    this.add("path", { d: this.path, transform: this.matrix }, this.add("clipPath", { id }));
    this.parent = this.add("g", { "clip-path": `url(#${id})` });
  }

  drawImage(source, x, y, width, height) {
    const rendering = this.imageSmoothingEnabled ? "auto" : "pixelated";
    this.mark("image", {
      href: source.src ?? source.toDataURL(),
      x,
      y,
      width,
      height,
      preserveAspectRatio: "none",
      "image-rendering": rendering,
    });
  }

  toBlob() {
    return new Blob([new XMLSerializer().serializeToString(this.root)], { type: "image/svg+xml" });
  }
}
