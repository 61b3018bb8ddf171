// The panels of a scene: which of them show, where they go, and which marks are lit.
// A mark is named "panel" or "panel/track", and a * in a name stands for any letters.

import { el } from "./dom.js";
import { GridPanel } from "./grid.js";
import { PlotPanel } from "./plot.js";

const ROOMY = 880; // pixels: a narrower board that shares its row with the formula shows its main panel alone

function fits(pattern, name) {
  const parts = pattern.split("*").map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}$`).test(name);
}

/** A test for the tracks of `panel` that `marks` name, or null if they name nothing in it. */
function among(marks, panel) {
  const tracks = marks
    .map((mark) => mark.split(/\/(.*)/))
    .filter(([name]) => fits(name, panel.name))
    .map(([, track]) => track ?? "*");
  return tracks.length ? (track) => tracks.some((pattern) => fits(pattern, track.name)) : null;
}

const cellsOf = (layout) => layout.map((row) => row.trim().split(/\s+/));

/** The scene's own layout for just these panels, if it has one. Else the first is large, and the rest go beside it. */
function gridOf({ layout, simple_layout }, names) {
  const suits = (cells) =>
    String([...new Set(cells.flat())].filter((name) => name !== ".").sort()) === String(names.toSorted());
  const own = [layout, simple_layout].map(cellsOf).find(suits);
  const [main, ...others] = names;
  const across = others.length > 3 ? 2 : 1;
  const row = (_, r) => [main, ...[0, 1].slice(0, across).map((c) => others[r * across + c] ?? others.at(-1))];
  const cells = own ?? (others.length ? Array.from({ length: Math.ceil(others.length / across) }, row) : [[main]]);
  const widths = own || !others.length ? cells[0].map(() => 1) : across > 1 ? [2, 1, 1] : [13, 8];
  return {
    gridTemplateAreas: cells
      .map((row) => `"${row.map((name) => (name === "." ? name : `p-${name}`)).join(" ")}"`)
      .join(" "),
    gridTemplateRows: `repeat(${cells.length}, minmax(0, 1fr))`,
    gridTemplateColumns: widths.map((width) => `minmax(0, ${width}fr)`).join(" "),
  };
}

export class Board {
  constructor(stage) {
    this.stage = stage;
    this.panels = new Map();
    /** @type {string[] | null} A lesson shows these marks alone. */ this.only = null;
    /** @type {string[] | null} A lesson lights these marks. */ this.lit = null;
    /** @type {string[] | null} "How to read this" lights these for a moment. */ this.pointed = null;
    /** @type {string | null} */ this.enlarged = null;
    this.grid = el(".panels");
    this.element = el(".board", {}, this.grid);
  }

  enlarge(name) {
    this.enlarged = name;
    this.stage.refresh();
  }

  shown({ panels }) {
    const { detailed, workings } = this.stage;
    const lit = (panel) => among(this.pointed ?? this.lit ?? [], panel);
    const alone = panels.filter(({ name }) => name === this.enlarged);
    const asked = panels.filter((panel) => among(this.only ?? [], panel));
    const usual = asked.length ? asked : panels.filter((panel) => detailed || !panel.detail);
    const cramped = workings.beside && !asked.length && this.element.clientWidth < ROOMY;
    const wanted = alone.length ? alone : cramped ? usual.slice(0, 1) : usual;
    return panels.filter((panel) => wanted.includes(panel) || lit(panel));
  }

  set(scene, ghost) {
    const [kept, specs, lit] = [new Map(), this.shown(scene), this.pointed ?? this.lit];
    const lighting = lit && specs.some((spec) => among(lit, spec));
    // On a phone the panels stack, in the order in which a lesson names them.
    const rank = (spec) => [...(this.only ?? []), "*"].findIndex((mark) => among([mark], spec));
    const stacked = specs.toSorted((a, b) => rank(a) - rank(b));
    for (const spec of specs) {
      // The main panel lives on whatever it is called, so a drag survives a change of picture.
      const key = `${spec.kind} ${spec === scene.panels[0] ? "" : spec.name}`;
      const panel = this.panels.get(key) ?? new (spec.kind === "Plot" ? PlotPanel : GridPanel)(this.stage);
      const bright = lighting ? among(lit, spec) : null;
      panel.set(spec, {
        ghost: ghost?.panels.find(({ name }) => name === spec.name),
        wanted: this.only && among([...this.only, ...(this.pointed ?? [])], spec),
        bright,
      });
      panel.head.set(spec, spec.name === this.enlarged, specs.length > 1);
      panel.element.dataset.panel = spec.name;
      panel.element.style.gridArea = `p-${spec.name}`;
      panel.element.style.order = stacked.indexOf(spec);
      panel.element.classList.toggle("ms-leading", spec === stacked[0]);
      panel.element.classList.toggle("ms-faded", Boolean(lighting && !bright));
      kept.set(key, panel);
    }
    for (const [key, panel] of this.panels) {
      if (kept.has(key)) continue;
      panel.dispose();
      panel.element.remove();
    }
    // A panel that stays is never moved in the page: that would end a drag on it.
    for (const [i, { element }] of [...kept.values()].entries()) {
      if (!element.isConnected) this.grid.insertBefore(element, this.grid.children[i]);
    }
    Object.assign(
      this.grid.style,
      gridOf(
        scene,
        specs.map(({ name }) => name),
      ),
    );
    this.panels = kept;
  }

  /** Measuring every panel before changing any costs one layout pass, not one a panel. */
  arrange() {
    const panels = [...this.panels.values()];
    const sizes = (part) => panels.map((panel) => [panel[part].clientWidth, panel[part].clientHeight]);
    for (const { head } of panels) head.draw();
    for (const [i, size] of sizes("element").entries()) panels[i].head.fit(size);
    for (const [i, size] of sizes("area").entries()) panels[i].arrange(size);
  }
}
