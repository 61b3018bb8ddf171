// The column of controls, drawn from the settings that the server describes.

import { button, el } from "./dom.js";
import { sourcePicker } from "./picker.js";
import { sentence } from "./sentence.js";
import { WIDGETS } from "./widgets.js";

export class Controls {
  constructor(host) {
    this.host = host;
    this.rows = new Map();
    this.main = el(".control-list");
    this.rest = el(".control-list");
    this.more = el("details.more", {}, el("summary", {}, "More"), this.rest);
    this.element = el(".controls", {}, this.main, this.more);
  }

  /** Show `controls`, keeping every row that is unchanged, so that a drag or the focus is not lost. */
  set(controls, withValues) {
    const rows = new Map();
    const spoken = controls.some(({ widget }) => widget === "sentence");
    for (const control of controls.filter(({ said }) => !(spoken && said))) {
      const { value, list, given, ...declared } = control;
      const signature = JSON.stringify(declared);
      const row = this.rows.get(signature) ?? this.makeRow(control);
      if (withValues || !this.rows.has(signature)) row.show(value, list);
      if (row.reset) row.reset.hidden = !given;
      rows.set(signature, row);
    }
    for (const [signature, { element }] of this.rows) if (!rows.has(signature)) element.remove();
    for (const [list, more] of [
      [this.main, false],
      [this.rest, true],
    ]) {
      const elements = [...rows.values()].filter((row) => row.more === more).map(({ element }) => element);
      for (const [i, element] of elements.entries()) {
        if (list.children[i] !== element) list.insertBefore(element, list.children[i]);
      }
    }
    this.more.hidden = !this.rest.children.length;
    this.rows = rows;
  }

  /** Move one control, without asking for anything. */
  show(key, text) {
    for (const row of this.rows.values()) if (row.element.dataset.setting === key) row.show(text);
  }

  makeRow(control) {
    if (control.widget === "sentence") return sentence(this.host, new Controls(this.host));
    const { key, label, help, more, auto } = control;
    const change = (value, stroke) => this.host.change({ [key]: value }, stroke);
    const { input, aside, show } =
      control.widget === "source" ? sourcePicker(control, this.host) : WIDGETS[control.widget](control, change);
    const reset = auto && button(".link", "auto", () => change(null), { title: "Choose this automatically" });
    const about = el("p.about", { hidden: true }, help);
    const explain = () => {
      about.hidden = !about.hidden;
      name.ariaExpanded = String(!about.hidden);
    };
    const name = button(".label", label, explain, { title: help, "aria-expanded": "false" });
    const head = el(".control-head", {}, name, reset, aside);
    const element = el(".control", { "data-setting": key, "data-live": control.live }, head, input, about);
    (input ?? aside).setAttribute("aria-description", help);
    return { element, show, reset, more };
  }
}
