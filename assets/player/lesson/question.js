// Taking an answer and judging it. A reply is [the choice's place], [the number], or [x, y] on the plot.

import { el } from "../dom.js";
import { prose } from "./prose.js";

/** As `judge` in dashboard/lessons/question.py. `right` is null in a poll. */
export function judge({ answers, otherwise }, reply) {
  const holds = ({ box }) =>
    box.every(([low, high], axis) => (low ?? -Infinity) <= reply[axis] && reply[axis] <= (high ?? Infinity));
  const answer = answers.find(holds);
  const wrong = answers.some(({ right }) => right) ? false : null;
  return { right: answer?.right || wrong, say: answer?.say ?? otherwise };
}

let forms = 0;

export class QuestionForm {
  /** `onAnswer()` is called whenever `reply` changes. The owner of the plot passes a place to `set`. */
  constructor(ask, onAnswer) {
    this.ask = ask;
    this.onAnswer = onAnswer;
    /** @type {number[] | null} */ this.reply = null;
    this.element = el("fieldset.ask", { "aria-label": "Your answer", "data-kind": ask.kind }, this[ask.kind]());
  }

  choice() {
    const name = `ms-choice-${++forms}`;
    const input = (place) => el("input", { type: "radio", name, onchange: () => this.set([place]) });
    return this.ask.choices.map((words, place) => el("label.choice", {}, input(place), el("div", {}, prose(words))));
  }

  number() {
    const oninput = ({ target }) => this.set(Number.isFinite(target.valueAsNumber) ? [target.valueAsNumber] : null);
    const input = el("input.text", { type: "number", step: "any", placeholder: "Your answer", oninput });
    input.ariaLabel = "Your number";
    return el("label.row", {}, input, this.ask.unit);
  }

  place() {
    return el("p.hint", {}, "Mark your guess on the picture.");
  }

  set(reply) {
    this.reply = reply;
    this.onAnswer();
  }

  /** Take no more answers, or take them again. With a `key`, a choice shows which was right. */
  lock(locked, key) {
    this.element.disabled = locked;
    for (const [place, label] of [...this.element.querySelectorAll(".ms-choice")].entries())
      label.dataset.right = locked && key ? String(judge(key, [place]).right) : "";
  }
}

/** What a student is told about a reply. */
export function verdict(key, reply) {
  const { right, say } = judge(key, reply);
  if (right === null && !say.length) return null;
  const word = right !== null && el("b", {}, right ? "Right." : "Not quite.");
  return el(".verdict", { "data-right": String(right) }, word, prose(say));
}
