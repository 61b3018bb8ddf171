// The play, step, scrub, speed and loop controls.

import { button, el, fill, icon, longest, setText } from "./dom.js";
import { formatNumber } from "./values.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const GROUPED = new Intl.NumberFormat("en"); // toLocaleString would make one for every frame

const spelled = (value) => (Number.isInteger(value) ? GROUPED.format(value) : formatNumber(value, 3));

export class Transport {
  constructor(timeline) {
    this.timeline = timeline;
    this.play = button(".play", null, () => timeline.toggle());
    this.phase = el("span.phase");
    this.phaseRoom = el("span.room.phases", {}, this.phase);
    this.forward = button(".step", [icon("forward"), this.phaseRoom], () => timeline.step(1), {
      title: "Step forward (→)",
    });
    this.scrubber = el("input.scrubber", {
      type: "range",
      min: 0,
      "aria-label": "Frame",
      oninput: () => timeline.seek(this.scrubber.valueAsNumber),
    });
    this.counter = el("span.counter");
    this.count = el("span.room.count", {}, this.counter);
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
    this.element = el(".transport", {}, this.play, back, this.forward, this.scrubber, this.count, speed, loop);
  }

  draw({ phases, counter, sweep }) {
    const { frame, frames, playing } = this.timeline;
    const action = playing ? "Pause" : "Play";
    if (this.play.ariaLabel !== action) {
      Object.assign(this.play, { ariaLabel: action, title: `${action} (Space)` });
      fill(this.play, icon(action.toLowerCase()));
    }
    // The button is as wide as its longest name, so the scrubber stays put.
    if (phases !== this.phases) this.phaseRoom.dataset.longest = longest(phases.map((name) => name || "Done"));
    setText(this.phase, phases[frame] || (phases.length && frame === frames - 1 ? "Done" : ""));
    this.forward.ariaLabel = `Step forward${this.phase.textContent ? `: ${this.phase.textContent}` : ""}`;
    Object.assign(this.scrubber, { max: frames - 1, value: frame });
    this.scrubber.style.setProperty("--ms-filled", frame / Math.max(frames - 1, 1));
    const count = (place) => spelled(counter ? counter.values.data[place] : place);
    const last = count(frames - 1);
    const counted = (place) =>
      counter && sweep ? `${counter.name} = ${count(place)}` : `${counter?.name ?? "Frame"} ${count(place)} of ${last}`;
    if (phases !== this.phases)
      this.count.dataset.longest = longest(Array.from({ length: frames }, (_, place) => counted(place)));
    this.phases = phases;
    setText(this.counter, counted(frame));
    this.scrubber.ariaValueText = counted(frame);
    this.element.classList.toggle("ms-single", frames < 2);
  }
}
