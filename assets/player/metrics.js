// The numbers above the picture.

import { el, fill, longest, setText } from "./dom.js";
import { at } from "./values.js";

export class Metrics {
  constructor(stage) {
    this.stage = stage;
    this.readouts = [];
    this.element = el(".metrics");
  }

  set(metrics, pinned = []) {
    const focused = [...this.element.children].findIndex((each) => each.matches(":focus"));
    this.readouts = metrics.map(({ label, value, help }) => {
      const [now, then] = [el("b"), el("span.was")];
      const explain = { type: "button", title: help, onclick: () => this.stage.guide.say(label, help) };
      // Room for the longest value keeps the neighbours still during playback.
      const room = el("span.room", { "data-longest": value.kind && longest(value.values) }, now);
      const element = el(
        help ? "button.metric" : "span.metric",
        help ? explain : {},
        el("span.name", {}, label),
        room,
        then,
      );
      return { now, then, value, element, before: pinned.find((metric) => metric.label === label)?.value };
    });
    fill(
      this.element,
      this.readouts.map(({ element }) => element),
    );
    this.element.children[focused]?.focus();
  }

  draw(moment, ghostMoment) {
    for (const { now, then, value, before } of this.readouts) {
      setText(now, at(value, moment));
      const was = before === undefined ? now.textContent : at(before, ghostMoment);
      setText(then, was === now.textContent ? "" : `was ${was}`);
    }
  }
}
