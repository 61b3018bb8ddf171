// The player proper: it shows any scene as linked panels on one timeline. It needs no server.

import { Details } from "./details.js";
import { button, el, fill, setText } from "./dom.js";
import { GridPanel } from "./grid.js";
import { PlotPanel } from "./plot.js";
import { SweepFollower } from "./sweep.js";
import { readTheme } from "./theme.js";
import { calm, Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { at, formatNumber, perItem } from "./values.js";

function gridOf({ layout, panels }) {
  const [main, ...others] = panels.map(({ name }) => name);
  const rows = layout.length ? layout : others.length ? others.map((name) => `${main} ${name}`) : [main];
  const cells = rows.map((row) => row.trim().split(/\s+/));
  return {
    gridTemplateAreas: cells
      .map((names) => `"${names.map((name) => (name === "." ? name : `p-${name}`)).join(" ")}"`)
      .join(" "),
    gridTemplateRows: `repeat(${rows.length}, minmax(0, 1fr))`,
    gridTemplateColumns:
      layout.length || !others.length ? `repeat(${cells[0].length}, minmax(0, 1fr))` : "minmax(0, 13fr) minmax(0, 8fr)",
  };
}

export class Stage {
  /** `send(request, streaming)` carries gestures to the server; without it the scene can only be watched. */
  constructor(send) {
    this.send = send;
    this.live = Boolean(send);
    this.timeline = new Timeline(() => {
      this.draw(true);
      this.sweep.moved();
    });
    this.sweep = new SweepFollower(this);
    this.run = 0;
    this.transport = new Transport(this.timeline);
    this.details = new Details();
    this.panels = new Map();
    this.concealed = false; // a lesson is waiting for its reveal
    this.strokes = 0;
    this.place = { frame: 0, end: false, shown: -1 };
    /** @type {any} */ this.hovered = null;
    /** @type {any} */ this.guess = null;
    /** @type {any} */ this.ghost = null;
    /** @type {any} */ this.theme = null;
    this.metrics = el(".metrics");
    this.board = el(".panels");
    this.notices = el(".notices", { role: "status" });
    this.caption = el("p.caption");
    this.spoken = el(".spoken", { "aria-live": "polite" });
    this.hint = el("span.hint");
    this.buttons = el("span.buttons");
    this.tooltip = el(".tooltip", { hidden: true });
    this.picture = el(".picture", {}, this.metrics, el(".board", {}, this.board, this.notices));
    const foot = el(".foot", {}, this.hint, this.buttons);
    this.element = el(
      ".stage",
      { "data-testid": "player" },
      this.picture,
      this.transport.element,
      this.caption,
      foot,
      this.spoken,
      this.tooltip,
    );
  }

  get moment() {
    return this.timeline.moment;
  }

  /** The frame that the opening play stops on, if not the last. */
  get rest() {
    return this.sweep.frameOf(this.sweep.home) ?? this.scene.focus ?? null;
  }

  /** Where the story ends: a sweep's later frames are other models. */
  get last() {
    return this.sweep.key ? this.rest : this.timeline.frames - 1;
  }

  /** Show a new run. The same `subject` keeps the zoom and the place on the timeline. */
  show({ scene, subject, frame = null, latest = true }) {
    const { timeline } = this;
    const dragging = [...this.panels.values()].some((panel) => panel.held);
    const [fresh, frames] = [subject !== this.subject && !dragging, scene.captions.length];
    if (fresh) {
      timeline.playing = false;
      this.opening = true;
      this.hovered = null;
      for (const panel of this.panels.values()) panel.forget();
    }
    // An early scene may be shorter than the full one, so the place to return to is remembered across it.
    if (this.place.shown !== timeline.frame || this.final)
      this.place = { frame: timeline.frame, end: timeline.atEnd && !timeline.playing, shown: -1 };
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
    this.run++;
    this.subject = subject;
    this.final = false;
    this.refresh();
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
    requestAnimationFrame(() =>
      Object.assign(this.element.dataset, { run: String(this.run), final: String(this.final) }),
    );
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
    this.layPanels(ghost);
    this.readouts = scene.metrics.map(({ label, value, help }) => {
      const [now, then] = [el("b"), el("span.was")];
      const pinned = ghost?.metrics.find((metric) => metric.label === label)?.value;
      // Room for the longest value keeps the neighbours still during playback.
      if (value.kind)
        now.style.minWidth = `${value.values.reduce((most, text) => Math.max(most, text.length), 0) * 0.92}ch`;
      return {
        now,
        then,
        value,
        pinned,
        element: el("span.metric", { title: help || null }, el("span", {}, label), now, then),
      };
    });
    fill(
      this.metrics,
      this.readouts.map(({ element }) => element),
    );
    const offer = (choice) => this.live && choice && button(".offer", choice.label, () => this.act(choice.action, {}));
    const dismiss = () =>
      button(".dismiss", "×", ({ target }) => target.parentElement.remove(), { "aria-label": "Dismiss" });
    fill(
      this.notices,
      scene.notices.map(({ text, remedy }) => el(".notice", {}, el("span", {}, text), offer(remedy), dismiss())),
    );
    const focused = Array.from(this.buttons.children).findIndex((each) => each.matches(":focus"));
    fill(this.buttons, scene.buttons.map(offer));
    this.buttons.children[focused]?.focus();
    setText(this.hint, this.live ? scene.hint : scene.notes.join(" "));
    this.details.set(scene);
    this.drawWords();
    // Measuring every panel before drawing any costs one layout pass, not one a panel.
    const sizes = Array.from(this.panels.values(), ({ area }) => [area.clientWidth, area.clientHeight]);
    for (const panel of this.panels.values()) panel.arrange(sizes.shift());
    this.draw();
  }

  layPanels(ghost) {
    const kept = new Map();
    for (const spec of this.scene.panels) {
      // The main panel lives on whatever it is called, so a drag survives a change of picture.
      const key = `${spec.kind} ${kept.size ? spec.name : ""}`;
      const panel = this.panels.get(key) ?? (spec.kind === "Plot" ? new PlotPanel(this) : new GridPanel(this));
      panel.set(
        spec,
        ghost?.panels.find(({ name }) => name === spec.name),
      );
      panel.element.dataset.panel = spec.name;
      panel.element.style.gridArea = `p-${spec.name}`;
      kept.set(key, panel);
    }
    for (const [key, panel] of this.panels) if (!kept.has(key)) panel.dispose();
    for (const [key, { element }] of this.panels) if (!kept.has(key)) element.remove();
    // A panel that stays is never moved in the page: that would end a drag on it.
    for (const [i, { element }] of [...kept.values()].entries()) {
      if (!element.isConnected) this.board.insertBefore(element, this.board.children[i]);
    }
    Object.assign(this.board.style, gridOf(this.scene));
    this.panels = kept;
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
    for (const { now, then, value, pinned } of this.readouts ?? []) {
      setText(now, at(value, moment));
      const before = at(pinned ?? value, moment);
      setText(then, before === now.textContent ? "" : `was ${before}`);
    }
    this.transport.draw(scene.phases);
    this.details.draw(frame);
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
    if (!this.guessable) return;
    this.guess = guess;
    this.draw();
  }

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
    const [frame, stroke] = [this.timeline.frame, `drag ${++this.strokes}`];
    return (gesture) => this.send({ type: "gesture", action, stroke, gesture: { ...gesture, frame } }, true);
  }

  endStroke() {
    this.refresh();
  }

  dispose() {
    this.timeline.dispose();
    this.details.observer.disconnect();
    for (const panel of this.panels.values()) panel.dispose();
  }
}
