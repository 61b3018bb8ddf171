// The player proper: it shows any scene as linked panels on one timeline. It needs no server.

import { Board } from "./board.js";
import { button, el, fill, longest, setText } from "./dom.js";
import { Guide } from "./guide.js";
import { readKept, writeKept } from "./kept.js";
import { Metrics } from "./metrics.js";
import { PlotPanel } from "./plot.js";
import { SweepFollower } from "./sweep.js";
import { readTheme } from "./theme.js";
import { calm, Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { at, formatNumber, perItem, stillAt } from "./values.js";
import { Workings } from "./workings.js";

const DETAILS = "mlscope-details";

export class Stage {
  /** `send(request, streaming)` carries gestures to the server; without it the scene can only be watched. */
  constructor(send) {
    this.send = send;
    this.live = Boolean(send);
    this.timeline = new Timeline(() => {
      this.draw(true);
      this.sweep.moved();
      if (this.held.length) this.announce();
    });
    this.sweep = new SweepFollower(this);
    this.run = 0;
    this.transport = new Transport(this.timeline);
    this.workings = new Workings(() => this.refresh());
    this.board = new Board(this);
    this.guide = new Guide(this);
    this.metrics = new Metrics(this);
    this.detailed = readKept(DETAILS) === "true";
    this.concealed = false; // a lesson is waiting for its reveal
    /** Gives the marks of a scene that alone show, and those that are lit: names as board.js reads them, or null. */
    this.director = (_scene) => ({ only: null, lit: null });
    /** @type {any} The element of the frame around this stage, which hides what would give an answer away. */
    this.app = null;
    /** @type {any} */ this.onGuess = null;
    /** @type {any} Called with (pen, plot, view) to draw on a flat plot, over its tracks. */ this.annotate = null;
    this.strokes = 0;
    /** @type {any[]} The pictures whose other frames are still to come. */ this.held = [];
    this.place = { frame: 0, end: false, shown: -1 };
    /** @type {any} */ this.hovered = null;
    /** @type {any} */ this.guess = null;
    /** @type {any} */ this.ghost = null;
    /** @type {any} */ this.theme = null;
    const onchange = ({ target }) => this.setDetailed(target.checked);
    this.detailSwitch = el("input.switch", { type: "checkbox", role: "switch", onchange });
    this.details = el("label.details", { title: "Show every panel and number" }, "Details", this.detailSwitch);
    this.notices = el(".notices", { role: "status" });
    this.caption = el("p.caption");
    this.captions = el(".captions.room", {}, this.caption);
    this.spoken = el(".spoken", { "aria-live": "polite" });
    this.hint = el("span.hint");
    this.buttons = el("span.buttons");
    this.tooltip = el(".tooltip", { hidden: true });
    const topline = el(".topline", {}, this.metrics.element, el(".aids", {}, this.workings.buttons, this.details));
    this.picture = el(".picture", {}, topline, el(".boards", {}, this.board.element, this.workings.aside));
    const foot = el(".foot", {}, this.notices, this.hint, this.buttons);
    this.element = el(
      ".stage",
      { "data-testid": "player" },
      this.guide.heading,
      this.guide.strip,
      this.picture,
      this.transport.element,
      this.captions,
      foot,
      this.spoken,
      this.tooltip,
    );
  }

  get panels() {
    return this.board.panels;
  }

  setDetailed(detailed) {
    this.detailed = detailed;
    writeKept(String(detailed), DETAILS);
    this.board.enlarge(null);
  }

  get moment() {
    return this.timeline.moment;
  }

  /** A pinned run keeps in step with this one, until this one is at rest: then both show their own outcome. */
  get ghostMoment() {
    const { ghost, timeline } = this;
    const outcome = ({ focus, captions }) => focus ?? captions.length - 1;
    const resting = ghost && (ghost.sweep || (!timeline.playing && timeline.frame === outcome(this.scene)));
    return resting ? stillAt(outcome(ghost)) : null;
  }

  /** The frame that the opening play stops on, if not the last. */
  get rest() {
    return this.sweep.frameOf(this.sweep.home) ?? this.scene.focus ?? null;
  }

  /** Where the story ends: a sweep's later frames are other models. */
  get last() {
    return this.sweep.key ? this.rest : this.timeline.frames - 1;
  }

  /** The place to return to in the next scene. An early one may be short, so the place is remembered across it. */
  get returnTo() {
    const { frame, atEnd, playing } = this.timeline;
    return this.place.shown !== frame || this.final ? { frame, end: atEnd && !playing, shown: -1 } : this.place;
  }

  /** The frame that the next run should send first: -1 for its last, or null while the timeline moves. */
  get showing() {
    const { frame, end } = this.returnTo;
    if (this.timeline.playing) return null;
    if (this.opening || this.concealed) return this.concealed || !calm() ? 0 : -1;
    return end ? -1 : frame;
  }

  /** Show a new run. The same `subject` keeps the zoom and the place on the timeline. */
  show({ scene, subject, frame = null, latest = true, held = [] }) {
    const { timeline } = this;
    const dragging = [...this.panels.values()].some((panel) => panel.held);
    const [fresh, frames] = [subject !== this.subject && !dragging, scene.captions.length];
    if (fresh) {
      timeline.playing = false;
      this.opening = true;
      this.hovered = null;
      this.board.enlarged = null;
      for (const panel of this.panels.values()) panel.forget();
    }
    this.place = this.returnTo;
    const refocused = scene.focus != null && scene.focus !== this.scene?.focus;
    const asked = this.sweep.load(scene, { fresh: fresh || this.opening, latest }) ?? frame;
    if (asked != null || refocused) this.place = { frame: asked ?? scene.focus, end: false, shown: -1 };
    else if (scene.focus != null && scene.focus === this.place.frame) this.place.end = false;
    const rest = scene.focus ?? frames - 1;
    const opening = this.concealed || !calm() ? 0 : rest;
    timeline.load(
      frames,
      scene.seconds,
      this.opening || this.concealed ? opening : this.place.end ? frames - 1 : this.place.frame,
    );
    this.place.shown = timeline.frame;
    this.scene = scene;
    this.held = held;
    this.run++;
    this.subject = subject;
    this.final = false;
    this.refresh();
    this.announce();
  }

  /** Whether every picture has the frame that is on screen. */
  get hasFrame() {
    return this.held.every((frames) => at(frames, this.moment));
  }

  /** Take in the frames that were held back. */
  complete(pictures) {
    const { hasFrame } = this;
    for (const [place, frames] of this.held.splice(0).entries())
      Object.assign(frames, { index: null }, pictures[place]);
    if (!hasFrame) this.refresh();
    this.announce();
  }

  /** The scene on show is the whole run, not an early picture of it. */
  finish() {
    this.final = true;
    const { opening } = this;
    this.opening = false;
    if (opening && !this.concealed) this.playOnce();
    this.announce();
  }

  announce() {
    requestAnimationFrame(() => {
      const current = this.final || (!this.scene?.draft && this.hasFrame);
      Object.assign(this.element.dataset, { run: this.run, current, final: this.final });
    });
  }

  playOnce() {
    if (calm() || this.rest === 0) this.timeline.seek(this.rest ?? Infinity);
    else this.timeline.play(this.rest);
  }

  /** Lay out and draw everything again: after a new run, or a change of theme, pin or concealment. */
  refresh() {
    const { scene } = this;
    const ghost = this.concealed ? null : this.ghost;
    if (!scene) return;
    this.theme = readTheme(this.element);
    this.element.classList.toggle("ms-concealed", this.concealed);
    this.app?.toggleAttribute("data-concealed", this.concealed);
    Object.assign(this.board, this.director(scene), { pointed: this.guide.draw() });
    this.workings.set(scene, this.concealed);
    this.metrics.set(
      scene.metrics.filter(({ detail }) => this.detailed || !detail),
      ghost?.metrics,
    );
    this.details.hidden = ![...(this.board.only ? [] : scene.panels), ...scene.metrics].some(({ detail }) => detail);
    this.detailSwitch.checked = this.detailed;
    this.captions.dataset.longest = longest(scene.captions);
    const offer = (choice) => this.live && choice && button(".offer", choice.label, () => this.act(choice.action, {}));
    fill(
      this.notices,
      scene.notices.map(({ text, remedy }) => el(".notice", {}, el("span", {}, text), offer(remedy))),
    );
    const focused = Array.from(this.buttons.children).findIndex((each) => each.matches(":focus"));
    fill(this.buttons, scene.buttons.map(offer));
    this.buttons.children[focused]?.focus();
    setText(this.hint, this.live ? scene.hint : scene.notes.join(" "));
    this.board.set(scene, ghost);
    this.drawWords();
    this.board.arrange();
    this.draw();
  }

  draw(onlyIfMoving = false) {
    if (!this.scene) return;
    const { frame, playing } = this.timeline;
    if (!onlyIfMoving || this.worded !== `${frame} ${playing}`) this.drawWords();
    for (const panel of this.panels.values()) {
      if (panel instanceof PlotPanel || !onlyIfMoving || this.gridFrame !== frame) panel.draw(onlyIfMoving);
    }
    this.gridFrame = frame;
  }

  drawWords() {
    const { scene, moment, concealed } = this;
    const { frame, frames, playing } = this.timeline;
    this.worded = `${frame} ${playing}`;
    setText(this.caption, concealed ? "" : scene.captions[frame]);
    // A screen reader cannot keep up with playback, so it hears the frames that are stopped on.
    if (!playing) setText(this.spoken, this.caption.textContent);
    for (const [place, { born }] of scene.notices.entries())
      this.notices.children[place]?.classList.toggle("ms-unborn", frame < Math.min(born ?? 0, frames - 1));
    this.metrics.draw(moment, this.ghostMoment ?? moment);
    this.transport.draw(scene);
    this.workings.draw(frame);
    Object.assign(this.element.dataset, { frame: String(frame), frames: String(frames), playing: String(playing) });
  }

  hover(hit, x = 0, y = 0) {
    const lines = this.concealed ? [] : (hit?.track?.hover ?? []);
    const line = ([name, values]) =>
      el("div", {}, el("span", {}, name), el("b", {}, formatNumber(perItem(values, this.moment)(hit.item), 6)));
    this.tooltip.hidden = !lines.length;
    if (lines.length) {
      fill(this.tooltip, lines.map(line));
      const { offsetWidth, offsetHeight } = this.tooltip;
      this.tooltip.style.left = `${x + offsetWidth + 24 > innerWidth ? x - offsetWidth - 14 : x + 14}px`;
      this.tooltip.style.top = `${Math.min(y + 14, innerHeight - offsetHeight - 4)}px`;
    }
    const same = hit?.id === this.hovered?.id && hit?.link === this.hovered?.link && hit?.track === this.hovered?.track;
    this.hovered = hit;
    this.element.dataset.hovered = hit?.link ? `${hit.link} ${hit.id}` : "";
    if (!same) this.draw();
  }

  markGuess(guess) {
    if (this.guessable !== true && this.guessable !== guess.panel) return;
    this.guess = guess;
    this.onGuess?.(guess);
    this.draw();
  }

  /** `guessable` is the name of the panel that takes a guess, or true for any. */
  conceal(concealed, guessable = false) {
    this.concealed = concealed;
    if (concealed) this.guess = null;
    this.guessable = guessable;
  }

  act({ action }, gesture) {
    this.send({ type: "gesture", action, gesture: { ...gesture, frame: this.timeline.frame } });
  }

  /** Start a drag; the function returned reports each move. A drag during the opening play shows the whole run. */
  beginStroke({ action }) {
    this.sweep.rest();
    if (this.timeline.playing) this.timeline.seek(this.scene.focus ?? Infinity);
    // A notice that comes or goes must not resize the plot under the hand.
    this.picture.style.flex = `0 0 ${this.picture.getBoundingClientRect().height}px`;
    const [frame, stroke] = [this.timeline.frame, `drag ${++this.strokes}`];
    return (gesture) => this.send({ type: "gesture", action, stroke, gesture: { ...gesture, frame } }, true);
  }

  endStroke() {
    this.picture.style.flex = "";
    this.refresh();
  }

  dispose() {
    this.timeline.dispose();
    this.workings.observer.disconnect();
    for (const panel of this.panels.values()) panel.dispose();
  }
}
