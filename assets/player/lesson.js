// A lesson's card, and the order it runs in: predict, reveal, explain.

import { button, el, fill } from "./dom.js";

const ROOM_ON_A_PROJECTOR = 520; // characters; past this, the question makes way for the explanation

/** Lesson text arrives as paragraphs of [style, text] runs, never as markup. */
const prose = (paragraphs) =>
  paragraphs.map((runs) =>
    el(
      "p",
      {},
      runs.map(([style, text]) => (style ? el(style, {}, text) : text)),
    ),
  );

export class LessonCard {
  /** `open(place)` is called to show that lesson's scene on the stage. */
  constructor(stage, lessons, open) {
    this.stage = stage;
    this.lessons = lessons;
    this.open = open;
    this.place = 0;
    this.body = el(".lesson-body", { "aria-live": "polite" });
    this.element = el("section.lesson", { "data-testid": "lesson", "aria-label": "Lesson" }, this.body);
    const options = lessons.map(({ title }, place) => el("option", { value: place }, `${place + 1}. ${title}`));
    this.menu = el("select", { "aria-label": "Lesson", onchange: () => this.go(Number(this.menu.value)) }, options);
    this.back = button(".quiet", "‹ Back", () => this.go(this.place - 1));
    this.next = button(".quiet", "Next ›", () => this.go(this.place + 1));
    this.navigation = el(".lesson-navigation", {}, this.back, this.menu, this.next);
  }

  go(place) {
    if (!this.lessons[place]) return;
    this.place = this.menu.value = place;
    this.back.disabled = place === 0;
    this.next.disabled = place === this.lessons.length - 1;
    this.stage.conceal(true, this.lessons[place].guess);
    this.stage.timeline.pause();
    this.stage.subject = null;
    this.draw();
    this.open(place);
  }

  setRevealed(revealed) {
    const { stage } = this;
    stage.concealed = true; // so that going back to the start changes no swept setting
    stage.timeline.seek(0);
    stage.conceal(!revealed, this.lessons[this.place].guess);
    this.draw();
    stage.refresh();
    if (revealed && stage.scene) stage.playOnce();
  }

  draw() {
    const [{ title, question, explanation, guess }, { concealed }] = [this.lessons[this.place], this.stage];
    this.element.dataset.revealed = String(!concealed);
    const asking = [
      guess && el("p.hint", {}, "Click the picture to mark your guess."),
      button(".reveal", "Reveal", () => this.setRevealed(true)),
    ];
    fill(
      this.body,
      el("h2", {}, title),
      el(".question", {}, prose(question)),
      concealed ? asking : el(".explanation", {}, prose(explanation)),
    );
    this.element.classList.toggle("ms-wordy", this.body.textContent.length > ROOM_ON_A_PROJECTOR);
  }

  /** A clicker's step, where it is not simply the next or previous frame. Returns whether it was taken. */
  click(by) {
    const { concealed, timeline } = this.stage;
    if (by > 0 && concealed) this.setRevealed(true);
    // Without this, a click during a long run would leave hundreds more between it and the next lesson.
    else if (by > 0 && timeline.playing) timeline.seek(this.stage.rest ?? Infinity);
    else if (by > 0 && timeline.frame >= this.stage.last) this.go(this.place + 1);
    else if (by < 0 && concealed) this.go(this.place - 1);
    else if (by < 0 && timeline.frame === 0) this.setRevealed(false);
    else return false;
    return true;
  }
}
