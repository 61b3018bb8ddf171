// What the room's poll does to the presenter's screen: it hides or reveals the run, and shows the room's answers.

import { el, fill } from "../player/dom.js";
import { prose } from "../player/lesson/prose.js";
import { Stage } from "../player/stage.js";
import { unpack } from "../player/wire.js";
import { drawAnswer, drawCloud } from "./cloud.js";
import { bars, dotPlot } from "./tallies.js";

export const hasExhibit = (poll) => ["table", "race"].includes(poll?.purpose);

export class Projector {
  /** `settle(parts)` reveals a quick question, with its right answer. */
  constructor(host, settle) {
    this.host = host;
    this.settle = settle;
    this.hiding = false; // a quick question has hidden the run
    this.results = el("section.results", { "data-testid": "results", "aria-label": "The room's answers" });
    this.title = el(".asked");
    this.stage = new Stage(null); // for scenes that are made of the room's replies
    this.exhibit = el(".exhibit", { "data-testid": "exhibit" }, this.title, this.stage.element);
  }

  /** The plot called `name`, or else the first flat one, as far as the audience can see it at `frame`. */
  shown(name = "", frame = this.host.stage.timeline.frame) {
    const flat = [...this.host.stage.panels.values()].filter(({ plot }) => plot && !plot.z);
    const panel = name ? flat.find(({ plot }) => plot.name === name) : flat[0];
    if (!panel || this.host.lesson?.step.picture === false) return null;
    const tracks = panel.tracks.map((track) => panel.plot.tracks.indexOf(track));
    return { panel: panel.plot.name, frame, tracks, ranges: panel.zoom ?? panel.ranges };
  }

  hide(hiding) {
    const { stage } = this.host;
    if (hiding === this.hiding) return;
    this.hiding = hiding;
    stage.conceal(hiding);
    if (hiding) stage.timeline.seek(0);
    else stage.timeline.seek(stage.rest ?? Infinity);
    stage.refresh();
  }

  /** Play the run through the room's guesses. This gives the plot as it will be at the end. */
  reveal({ purpose, cards }) {
    const { stage, lesson } = this.host;
    const from = stage.timeline.frame;
    if (purpose === "lesson") lesson.setRevealed(true);
    else if (this.hiding) {
      this.hide(false);
      stage.timeline.seek(0);
      stage.playOnce();
    } else if (!lesson && from < stage.last) stage.timeline.play(stage.rest);
    const still = lesson && (purpose !== "lesson" || lesson.holdsStill);
    return stage.scene && this.shown(cards[0].ask.panel, still ? from : (stage.rest ?? stage.last));
  }

  /** `poll` is null when this screen has none. */
  show(poll) {
    const { host } = this;
    const look = JSON.stringify(poll && [poll.id, poll.phase, poll.round, poll.answer, host.lesson?.step.picture]);
    const [card, revealed] = [poll?.purpose === "lesson" && host.lesson, poll?.phase === "revealed"];
    if (card && host.stage.concealed === revealed) card.setRevealed(revealed);
    this.hide(Boolean(poll?.hides) && !revealed);
    if (look === this.look) return;
    this.look = look;
    if (host.lesson) host.lesson.asking.inert = Boolean(card);
    Object.assign(host.element.dataset, { poll: poll?.purpose ?? "", vote: poll?.phase ?? "" });
    this.showExhibit(hasExhibit(poll) && poll);
    this.showResults(!hasExhibit(poll) && poll);
    host.lesson?.fit();
  }

  showResults(poll) {
    const { host, results } = this;
    const [{ ask = {}, text = [] } = {}] = poll?.cards ?? [];
    const [quick, counted] = [poll?.purpose === "quick", Boolean(poll?.rounds)];
    const settling = quick && poll.phase === "closed";
    const onsubmit = (event) => {
      event.preventDefault();
      this.settle([event.target.elements[0].value]);
    };
    const input = el("input.text", { placeholder: "The answer", "aria-label": "The right answer", required: true });
    const hint = ask.kind === "choice" ? "Click the right choice, or Reveal without one." : "Type it and press Enter.";
    const tip = el("form.row", { onsubmit }, ask.kind === "number" && input, el("small", {}, hint));
    fill(
      results,
      quick && el(".asked", {}, el("h2", {}, prose(text)), settling && ask.kind !== "place" && tip),
      ask.kind === "choice" && (quick || counted) && bars(poll, settling && ((place) => this.settle([place]))),
      ask.kind === "number" && counted && dotPlot(poll),
    );
    if (host.lesson?.step.picture === false) host.side.append(results);
    else host.main.prepend(results);
    host.stage.annotate = (pen, plot, view) => {
      if (ask.kind !== "place" || !counted || plot.name !== ask.panel || host.state.view !== poll.view) return;
      if (poll.answer) drawAnswer(pen, poll.answer, view);
      drawCloud(pen, poll.rounds, view);
    };
    host.stage.draw();
  }

  async showExhibit(poll) {
    const { host, stage, look } = this;
    host.element.classList.toggle("ms-exhibiting", Boolean(poll));
    stage.timeline.pause();
    if (!poll) return this.exhibit.remove();
    host.stage.timeline.pause();
    const questions = poll.cards.map(({ text }) => el("h2", {}, prose(text)));
    fill(this.title, questions);
    host.main.after(this.exhibit);
    const [answer] = await Promise.all([fetch("mlscope/class/exhibit"), host.page.plotly]);
    const content = await answer.arrayBuffer();
    if (look !== this.look || !answer.ok) return;
    stage.show({ scene: unpack(content).scene, subject: look });
    stage.finish();
  }
}
