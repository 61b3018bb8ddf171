// The play, step, scrub, speed and loop controls.

import { button, el, fill, icon, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export class Transport {
  constructor(timeline) {
    this.timeline = timeline;
    this.play = button(".play", null, () => timeline.toggle());
    this.phase = el("span.phase");
    this.forward = button(".step", [icon("forward"), this.phase], () => timeline.step(1), {
      title: "Step forward (→)",
    });
    this.scrubber = el("input.scrubber", {
      type: "range",
      min: 0,
      "aria-label": "Frame",
      oninput: () => timeline.seek(this.scrubber.valueAsNumber),
    });
    this.counter = el("span.counter");
    const speeds = SPEEDS.map((speed) => el("option", { value: speed, selected: speed === 1 }, `${speed}×`));
    const speed = el(
      "select.speed",
      { "aria-label": "Speed", onchange: () => (timeline.speed = Number(speed.value)) },
      speeds,
    );
    const toggleLoop = () => {
      timeline.looping = !timeline.looping;
      loop.ariaPressed = String(timeline.looping);
    };
    const loop = button(".step", icon("loop"), toggleLoop, {
      "aria-label": "Loop",
      title: "Loop",
      "aria-pressed": "false",
    });
    const back = button(".step", icon("back"), () => timeline.step(-1), {
      "aria-label": "Step back",
      title: "Step back (←)",
    });
    this.element = el(".transport", {}, this.play, back, this.forward, this.scrubber, this.counter, speed, loop);
  }

  draw(phases) {
    const { frame, frames, playing } = this.timeline;
    const action = playing ? "Pause" : "Play";
    if (this.play.ariaLabel !== action) {
      Object.assign(this.play, { ariaLabel: action, title: `${action} (Space)` });
      fill(this.play, icon(action.toLowerCase()));
    }
    // The button is as wide as its longest name, so the scrubber stays put.
    if (phases !== this.phases)
      this.phase.style.width = `${Math.max(0, ...phases.map((name) => name.length || 4)) * 0.95}ch`;
    this.phases = phases;
    setText(this.phase, phases[frame] || (phases.length && frame === frames - 1 ? "Done" : ""));
    this.forward.ariaLabel = `Step forward${this.phase.textContent ? `: ${this.phase.textContent}` : ""}`;
    Object.assign(this.scrubber, { max: frames - 1, value: frame });
    this.scrubber.style.setProperty("--ms-filled", frame / Math.max(frames - 1, 1));
    setText(this.counter, `${frame} / ${frames - 1}`);
    this.element.classList.toggle("ms-single", frames < 2);
  }
}
