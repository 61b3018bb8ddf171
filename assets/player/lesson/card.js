// A lesson's card: its steps in turn, and for a question the order answer, reveal, explain.

import { button, el, fill } from "../dom.js";
import { calm } from "../timeline.js";
import { Navigation } from "./navigation.js";
import { noteProgress } from "./progress.js";
import { prose } from "./prose.js";
import { QuestionForm, verdict } from "./question.js";
import { direct } from "./staging.js";

const END = -1; // as in dashboard/lessons/lesson.py

export class LessonCard {
  /**
   * `open(place, step)` is called for each step. If that has a picture, the owner shows its scene on the stage, and
   * calls `shown()` after each `stage.show` and `finishing()` before `stage.finish`.
   */
  constructor(stage, lessons, open) {
    this.stage = stage;
    this.lessons = lessons;
    this.open = open;
    this.place = 0;
    this.at = 0; // the step's place in the lesson
    this.lecturing = false; // a lecturer reveals without answering
    this.arriving = false; // the step's run is not yet whole
    this.revealedSteps = new Set();
    /** @type {any} */ this.step = null;
    /** @type {any} */ this.form = null;
    /** @type {any} Called whenever the card has changed. */ this.onDraw = null;
    this.words = el(".lesson-words");
    this.asking = el("form", { onsubmit: (event) => this.submit(event), novalidate: true });
    this.outcome = el(".lesson-outcome");
    this.reveal = el("button.reveal", {}, "Reveal");
    this.onward = button(".reveal", "Next", () => this.move(1));
    const body = el(".lesson-body", { "aria-live": "polite" }, this.words, this.asking, this.outcome, this.onward);
    this.element = el("section.lesson", { "data-testid": "lesson", "aria-label": "Lesson" }, body);
    this.navigation = new Navigation(this);
    stage.onGuess = ({ x, y }) => this.form?.set([x, y]);
  }

  get lesson() {
    return this.lessons[this.place];
  }

  get awaitsAnswer() {
    if (!this.stage.concealed || !this.form || this.form.reply || this.lecturing) return false;
    const flat = ({ kind, z }) => kind === "Plot" && !z;
    return this.step.ask.kind !== "place" || this.arriving || this.stage.scene.panels.some(flat);
  }

  /** The step after a question may well build on its answer. */
  get mustAnswerFirst() {
    return Boolean(this.step.ask) && !this.lecturing && !this.revealedSteps.has(this.lesson.steps[this.at]);
  }

  /** The [place, step] that lies one step on, or back. */
  neighbour(by) {
    const other = this.lessons[this.place + by];
    if (this.lesson.steps[this.at + by]) return [this.place, this.at + by];
    return other && [this.place + by, by > 0 ? 0 : other.steps.length - 1];
  }

  move(by) {
    const next = this.neighbour(by);
    if (next) this.go(next[0], next[1]);
  }

  go(place, at = 0) {
    const [{ stage }, step] = [this, this.lessons[place]?.steps[at]];
    if (!step) return;
    const stale = !this.step?.picture || stage.app.dataset.stale === "true";
    Object.assign(this, { place, at, step, arriving: step.picture });
    this.element.dataset.step = at;
    Object.assign(stage.app.dataset, { picture: step.picture, stale, bare: step.bare });
    this.form = step.ask && new QuestionForm(step.ask, () => this.drawButtons());
    fill(this.asking, this.form?.element, this.reveal);
    stage.conceal(step.conceals, step.ask?.kind === "place" && (step.ask.panel || true));
    stage.guess = null;
    stage.opening = true; // so that the timeline's moves change no swept setting
    stage.timeline.pause();
    stage.subject = null;
    direct(stage, step, step.conceals);
    this.draw();
    this.element.parentElement.scrollTop = 0;
    // On a phone the bar stays in sight while the card scrolls away beneath it.
    const under = Math.max(this.navigation.element.getBoundingClientRect().bottom, 0);
    if (this.element.getBoundingClientRect().top < under) this.element.scrollIntoView({ block: "start" });
    this.open(place, at);
  }

  /** Take the step's words again, with the numbers of its run filled in. */
  fill(step) {
    this.step = step;
    this.draw();
  }

  shown() {
    const { stage, step } = this;
    stage.app.dataset.stale = "false";
    if (stage.concealed) stage.timeline.seek(this.waitsOn);
    else if (this.arriving && this.holdsStill) stage.timeline.seek(step.play && !calm() ? 0 : this.target);
  }

  /** A bare step is part of a picture that is still being built, so its reveal does not run ahead. */
  get holdsStill() {
    const { conceals, bare, frame } = this.step;
    return !conceals || (bare && frame !== null);
  }

  get target() {
    const { step, stage } = this;
    return (step.frame ?? END) === END ? (stage.scene ? (stage.rest ?? stage.last) : 0) : step.frame;
  }

  /** The frame that shows until the reveal. */
  get waitsOn() {
    return this.step.frame === null ? 0 : this.target;
  }

  finishing(filled) {
    const { stage, step, arriving } = this;
    this.arriving = false;
    this.fill(filled ?? step);
    if (!arriving || !this.holdsStill) return;
    stage.opening = false;
    if (step.play && !stage.concealed && !calm() && this.target > 0) stage.timeline.play(this.target);
  }

  submit(event) {
    event.preventDefault();
    if (!this.stage.concealed || this.awaitsAnswer) return;
    this.setRevealed(true);
    this.stage.app.focus({ preventScroll: true });
  }

  setRevealed(revealed) {
    const { stage, step } = this;
    const { guessable, guess } = stage;
    stage.concealed = true; // so that going back to the start changes no swept setting
    stage.timeline.seek(this.waitsOn);
    stage.conceal(!revealed, guessable);
    stage.guess = guess;
    if (revealed) this.revealedSteps.add(this.lesson.steps[this.at]);
    direct(stage, step, !revealed);
    this.draw();
    stage.refresh();
    if (!revealed || !step.picture || this.arriving || this.holdsStill) return;
    if (stage.timeline.frame < (stage.rest ?? stage.last)) stage.playOnce();
    else stage.timeline.seek(stage.rest ?? Infinity);
  }

  setLecturing(on) {
    this.lecturing = on;
    if (this.step) this.draw();
  }

  draw() {
    const { lesson, step, at, form, element } = this;
    const [{ concealed }, count] = [this.stage, lesson.steps.length];
    const above = step.heading ? lesson.title : lesson.chapter !== lesson.title && lesson.chapter;
    Object.assign(element.dataset, { revealed: !concealed, asked: step.conceals });
    fill(
      this.words,
      el("p.eyebrow", {}, el("span", {}, above), count > 1 && el("span", {}, `${at + 1} of ${count}`)),
      el("h2", {}, step.heading || lesson.title),
      step.lines.length > 0 && el(".derivation", {}, prose(step.lines.flat())),
      el(".question.prose", {}, prose(step.text)),
    );
    form?.lock(!concealed, step.key);
    const told = step.conceals && !concealed && step.key;
    fill(
      this.outcome,
      told && form?.reply && verdict(step.key, form.reply),
      told && el(".explanation.prose", {}, prose(step.key.explanation)),
    );
    if (!lesson.own) noteProgress(lesson.name, at, at === count - 1 && !concealed);
    this.drawButtons();
    this.fit();
    this.onDraw?.();
  }

  drawButtons() {
    const { concealed } = this.stage;
    Object.assign(this.reveal, { hidden: !concealed, disabled: this.awaitsAnswer });
    this.onward.hidden = concealed || !this.neighbour(1);
    this.navigation.draw();
  }

  /** Where the column is too short for both, the question makes way for the explanation. */
  fit() {
    const { classList, parentElement: side } = this.element;
    classList.remove("ms-crowded");
    classList.toggle("ms-crowded", side.clientHeight > 0 && this.element.offsetHeight + 24 > side.clientHeight);
  }

  /** A clicker's step, where it is not simply the next or previous frame. Returns whether it was taken. */
  click(by) {
    const { concealed, timeline } = this.stage;
    const stepsThroughFrames = this.step.conceals && this.step.picture && !this.step.bare;
    if (by > 0 && concealed) this.awaitsAnswer || this.setRevealed(true);
    // Without this, a click during a long run would leave hundreds more between it and the next lesson.
    else if (by > 0 && timeline.playing) timeline.seek(timeline.stopAt ?? Infinity);
    else if (by > 0 && (!stepsThroughFrames || timeline.frame >= this.stage.last)) this.move(1);
    else if (by < 0 && (concealed || !this.step.conceals)) this.move(-1);
    else if (by < 0 && (!stepsThroughFrames || timeline.frame <= this.waitsOn)) this.setRevealed(false);
    else return false;
    return true;
  }
}
