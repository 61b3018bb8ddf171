// How a picture explains itself: its name and purpose, "How to read this", "Try this", and other words of help.
// All of it has room of its own above the picture, so nothing covers a plot.

import { button, el, fill, focusPlayer, setText } from "./dom.js";

export class Guide {
  constructor(stage) {
    this.stage = stage;
    /** @type {((changes: object) => void) | null} Runs an experiment, where something can answer. */
    this.run = null;
    /** @type {any} What is open: {stop}, {trying, tried}, or {title, text, link}. */
    this.open = null;
    this.method = el("h1.method");
    this.purpose = el("p.purpose", { "data-testid": "purpose" });
    this.read = button(".pill", "How to read this", () => this.show(this.touring ? null : { stop: 0 }));
    this.try = button(".pill", "Try this", () => this.show(this.open?.trying ? null : { trying: true }));
    const buttons = el(".pills", {}, this.read, this.try);
    this.heading = el(".heading", {}, el(".statement", {}, this.method, " ", this.purpose), buttons);
    this.words = el(".strip-words", { "aria-live": "polite" });
    this.back = button(".quiet", "Back", () => this.step(-1));
    this.next = button(".offer", "Next", () => this.step(1));
    this.choices = el(".pills");
    const close = button(".dismiss", "×", () => this.show(null), { "aria-label": "Close the help" });
    const body = el(".strip-body", {}, this.choices, this.words);
    this.strip = el(".strip", { hidden: true, "data-testid": "guide" }, body, this.back, this.next, close);
  }

  get touring() {
    return this.open?.stop != null;
  }

  get reading() {
    return this.stage.scene?.guide?.reading ?? [];
  }

  /** Show a few words, such as what a number means. Asking for the same again puts them away. */
  say(title, text, link = null) {
    this.show(this.open?.title === title ? null : { title, text, link });
  }

  step(by) {
    const stop = this.open.stop + by;
    this.show(this.reading[stop] ? { stop } : null);
  }

  /** Something else is asked for, so what an experiment said to notice may no longer hold. */
  moveOn() {
    if (this.open?.tried) this.open = { trying: true };
  }

  show(open) {
    const { stage } = this;
    const focused = this.strip.matches(":focus-within");
    this.open = open;
    stage.refresh();
    if (focused && !open) focusPlayer(this.heading);
    if (!this.touring) return;
    // The marks of a run that is still opening may not be there yet.
    const { frame } = this.reading[open.stop];
    if (frame != null) stage.timeline.seek(frame < 0 ? stage.last : frame);
    else if (stage.timeline.playing) stage.timeline.seek(stage.last);
    stage.board.grid.querySelector(".ms-panel:not(.ms-faded)")?.scrollIntoView({ block: "nearest" });
  }

  experiment(tried) {
    this.run?.(tried.changes);
    this.show({ trying: true, tried });
  }

  /** Follow the stage's scene. This gives the marks that are pointed at, if any. */
  draw() {
    const { guide } = this.stage.scene;
    const experiments = (this.run && guide?.experiments) || [];
    const another = guide?.method !== this.method.textContent;
    if (this.touring && (another || !this.reading[this.open.stop])) this.open = null;
    if (this.open?.trying && !this.open.tried && !experiments.length) this.open = null;
    const { stop, trying, tried, title, text, link } = this.open ?? {};
    const pointer = this.reading[stop];
    this.heading.hidden = !guide;
    setText(this.method, guide?.method ?? "");
    setText(this.purpose, guide?.purpose ?? "");
    Object.assign(this.read, { hidden: !this.reading.length, ariaExpanded: String(this.touring) });
    Object.assign(this.try, { hidden: !experiments.length, ariaExpanded: String(Boolean(trying)) });
    this.strip.hidden = !this.open;
    this.back.hidden = this.next.hidden = !pointer;
    this.back.disabled = stop === 0;
    setText(this.next, stop === this.reading.length - 1 ? "Done" : "Next");
    this.offer(trying ? experiments : [], tried);
    const [lead, words] = pointer
      ? [`${stop + 1} of ${this.reading.length}`, pointer.text]
      : tried
        ? ["What to notice", tried.notice]
        : [title, trying ? "Each one starts from this picture's usual settings. Undo brings yours back." : text];
    if (words !== this.said) fill(this.words, lead && el("b", {}, lead), words, link && " ", link);
    this.said = words;
    return pointer ? [pointer.at].flat() : null;
  }

  offer(experiments, tried) {
    this.experiments = experiments;
    const labels = experiments.map(({ label }) => label);
    const choice = (label, place) => button(".pill", label, () => this.experiment(this.experiments[place]));
    if (labels.join("") !== this.choices.textContent) fill(this.choices, labels.map(choice));
    this.choices.hidden = !labels.length;
    for (const each of this.choices.children) each.ariaPressed = String(each.textContent === tried?.label);
  }
}
