// What stands over every panel: its title, its legend and the button that enlarges it.

import { button, clamp, el, fill, icon, longest, setText } from "./dom.js";
import { traceMarker } from "./points.js";
import { setStroke } from "./style.js";
import { penOf } from "./theme.js";
import { at } from "./values.js";

const MOST_OF_A_PANEL = 0.3; // of its height

function sample({ colour, marker, hollow, dash, ringed }, theme) {
  const pen = penOf(dash ? 60 : 36, 36);
  pen.fillStyle = theme.colour(colour);
  pen.lineCap = "round";
  setStroke(pen, theme.colour(colour), dash ? 5 : 4, dash);
  if (dash) {
    pen.moveTo(3, 18);
    pen.lineTo(57, 18);
  } else traceMarker(pen, marker, 18, 19, ringed ? 7 : 11);
  if (dash || hollow) pen.stroke();
  else pen.fill();
  if (ringed) {
    setStroke(pen, theme.colour("muted"), 3);
    traceMarker(pen, 0, 18, 19, 14.5);
    pen.stroke();
  }
  return pen.canvas;
}

export class PanelHead {
  constructor(stage) {
    this.stage = stage;
    this.title = el("span.panel-title");
    this.room = el("span.room", {}, this.title);
    this.legend = el("span.legend");
    const enlarge = () => stage.board.enlarge(this.enlarged ? null : this.panel.name);
    this.rest = button(".link", "", enlarge, { hidden: true });
    this.enlarge = button(".enlarge", null, enlarge);
    this.element = el(".panel-head", {}, this.room, this.legend, this.rest, this.enlarge);
    this.fontSize = 13;
  }

  set(panel, enlarged, hasCompany) {
    this.panel = panel;
    this.room.dataset.longest = longest(panel.title.values ?? [panel.title]);
    this.enlarge.hidden = !enlarged && !hasCompany;
    if (enlarged === this.enlarged) return;
    this.enlarged = enlarged;
    this.enlarge.title = this.enlarge.ariaLabel = enlarged ? "Show every panel" : "Enlarge this panel";
    fill(this.enlarge, icon(enlarged ? "shrink" : "enlarge"));
  }

  setKeys(keys) {
    const { theme } = this.stage;
    const shown = JSON.stringify([keys, theme.key]);
    if (shown === this.keysShown) return;
    this.keysShown = shown;
    fill(
      this.legend,
      keys.map((key) => el("span.key", {}, key.colour && sample(key, theme), key.label)),
    );
  }

  /** A small panel gets smaller type. A legend that would crowd out its plot says how many keys wait for more room. */
  fit([width, height]) {
    const { fontSize, leastFont } = this.stage.theme;
    const fitted = [
      width,
      height,
      fontSize,
      this.keysShown,
      this.room.dataset.longest.length,
      this.enlarge.hidden,
    ].join();
    if (fitted === this.fitted) return;
    this.fitted = fitted;
    this.fontSize = Math.round(clamp(Math.min(width / 17, height / 10), leastFont, fontSize));
    this.element.parentElement.style.setProperty("--ms-small", `${this.fontSize}px`);
    const keys = [...this.legend.children];
    for (const key of keys) key.hidden = false;
    this.rest.hidden = true;
    if (this.enlarged || this.enlarge.hidden) return;
    const most = Math.max(height * MOST_OF_A_PANEL, 3 * this.fontSize);
    for (let left = keys.length - 1; left >= 0 && keys.length > 2 && this.element.offsetHeight > most; left--) {
      keys[left].hidden = true;
      this.rest.hidden = false;
      setText(this.rest, `${keys.length - left} more…`);
    }
  }

  /** Write the title for this moment, and give it. */
  draw() {
    const title = this.stage.concealed ? "" : at(this.panel.title, this.stage.moment);
    setText(this.title, title);
    return title;
  }
}
