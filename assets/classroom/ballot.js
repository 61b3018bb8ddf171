// The form on a student's device: one part for each of a poll's cards.

import { el, fill } from "../player/dom.js";
import { prose } from "../player/lesson/prose.js";
import { QuestionForm } from "../player/lesson/question.js";

/** A phone's number pad may have no minus key, or only a comma, so this takes text and the server reads it. */
class TypedNumber extends QuestionForm {
  number() {
    const input = el("input.text", {
      type: "text",
      maxlength: 30,
      autocomplete: "off",
      autocapitalize: "none",
      enterkeyhint: "send",
      placeholder: "Your answer",
      "aria-label": "Your number",
      oninput: () => this.set(input.value.trim() ? [input.value] : null),
    });
    return el("label.row", {}, input, this.ask.unit);
  }

  place() {
    return el(".sketch", {}, el("p.hint", {}, "Loading the picture…"));
  }
}

export class Ballot {
  /** `send(parts)` is called with each whole answer. A tap is sent at once, and typing when it is submitted. */
  constructor({ cards }, plotly, send) {
    this.plotly = plotly;
    this.typed = cards.some(({ ask }) => ask.kind === "number");
    const submit = () => this.forms.every(({ reply }) => reply) && send(this.parts);
    this.forms = cards.map(({ ask }) => new TypedNumber(ask, () => (this.typed ? this.drawButton() : submit())));
    this.button = el("button.reveal", { hidden: !this.typed }, "Send");
    const part = ({ heading, lines, text }, place) => [
      heading && el("h1", {}, heading),
      lines.length > 0 && el(".derivation", {}, prose(lines.flat())),
      el(heading ? ".prose" : ".prose.alone", {}, prose(text)),
      this.forms[place].element,
    ];
    const onsubmit = (event) => {
      event.preventDefault();
      submit();
    };
    this.element = el("form.ballot", { onsubmit }, cards.flatMap(part), this.button);
    this.open = true;
    /** @type {any} */ this.sketch = null;
  }

  get parts() {
    return this.forms.map(({ ask, reply }) => (ask.kind === "place" ? reply : reply[0]));
  }

  drawButton() {
    const disabled = !this.forms.every(({ reply }) => reply);
    Object.assign(this.button, { hidden: !this.typed || !this.open, disabled });
  }

  /** Follow the poll. The reply that the room holds is shown, unless the student may be busy with a newer one. */
  show(poll) {
    this.poll = poll;
    this.open = poll.phase === "open";
    const held = [...(poll.reply ?? [])];
    for (const form of this.forms) {
      const own = held.splice(0, form.ask.kind === "place" ? 2 : 1);
      if (!this.open || !form.reply) this.restore(form, own.length ? own : null);
      const settled = poll.purpose === "quick" && poll.answer && { answers: [{ box: poll.answer, right: true }] };
      if (form.ask.kind !== "place") form.lock(!this.open, settled || poll.key);
    }
    this.drawButton();
    this.showPicture();
  }

  restore(form, reply) {
    const { kind } = form.ask;
    form.reply = reply && kind === "number" ? [String(reply[0])] : reply;
    for (const [place, input] of [...form.element.querySelectorAll("input")].entries()) {
      if (kind === "choice") input.checked = reply?.[0] === place;
      else if (reply || !this.open) input.value = reply?.[0] ?? "";
    }
  }

  /** The stage and Plotly are fetched only for a question that has a plot. */
  async showPicture() {
    const form = this.forms.find(({ ask }) => ask.kind === "place");
    if (!form) return;
    const box = form.element.querySelector(".ms-sketch");
    try {
      this.sketch ??= import("./sketch.js").then(({ sketchIn }) => sketchIn(box, this.plotly));
      await (await this.sketch).show(this.poll, form);
    } catch {
      this.sketch = null;
      const reload = el("a", { href: "class" }, "Load it again.");
      fill(box, el("p.hint", {}, "The picture did not arrive. ", reload));
    }
  }

  dispose() {
    this.sketch?.then((sketch) => sketch.stage.dispose(), Boolean);
  }
}
