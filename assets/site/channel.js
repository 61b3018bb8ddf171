// A channel with no server behind it: each request is answered by the nearest of the recorded runs.

import { Position } from "./position.js";
import { dressed } from "./presenting.js";
import { framed, Runs } from "./runs.js";

export class RecordedChannel {
  constructor(setup, read) {
    this.setup = setup;
    this.runs = new Runs(read);
    /** @type {any[]} The positions that Undo returns to, and then the present one. */
    this.history = [];
    /** @type {any} */ this.where = {}; // the lesson and step that are open
    this.sweep = "";
    this.known = new Map();
    this.number = 0;
    /** @type {any} */ this.stroke = null;
    /** @type {any} */ this.listener = null;
    this.ghost = "";
  }

  connect(listener) {
    this.listener = listener;
    queueMicrotask(listener.opened);
  }

  send(request) {
    const { type, stroke, lesson, step } = request;
    const before = this.history.at(-1);
    if (type === "open") {
      const { grids, lessons } = this.setup;
      this.where = { lesson, step };
      const start = new Position(grids, lessons ? lessons[lesson].grids[step] : 0);
      this.history = [lessons ? start : start.changed(request.texts)];
    } else if (type === "undo") {
      if (this.history.length > 1) this.history.pop();
    } else {
      const { changes = {}, gesture } = request;
      if (stroke && stroke === this.stroke) this.history.pop();
      this.history.push(gesture ? before.draggedTo(gesture.x, gesture.y) : before.changed(changes, this.sweep));
    }
    this.stroke = stroke;
    this.number = request.number;
    this.answer(this.history.at(-1), request);
  }

  async answer(position, request) {
    const { number } = request;
    const { received } = this.listener;
    const memory = { kept: 0, added: this.history.map(() => ({})) };
    const about = { ...this.where, number, view: request.view, texts: position.texts, memory };
    try {
      const { ghost } = position.grid;
      const [{ header, arrays }, pinned] = await Promise.all(
        [position.run, ghost !== this.ghost && ghost].map((name) => name && this.runs.open(name)),
      );
      if (number !== this.number) return;
      if (pinned) received(framed({ type: "pinned", scene: pinned.header.scene }, pinned.arrays));
      const { cards, exact, ...message } = dressed(header, arrays, position);
      received(framed({ ...message, ...about }, arrays, this.known));
      Object.assign(this, { ghost, known: arrays, sweep: header.scene.sweep?.key });
      // The numbers of another run are not put in this one's words.
      const card = exact ? cards?.[about.step] : this.setup.lessons?.[about.lesson].steps[about.step];
      received(JSON.stringify({ type: "finished", number, card }));
      setTimeout(() => number === this.number && this.fetchAhead(position), 120);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (number === this.number)
        received(JSON.stringify({ ...about, controls: [], message, remedy: { label: "Try again", changes: {} } }));
    }
  }

  fetchAhead(position) {
    const { grids, lessons } = this.setup;
    const next = grids[lessons?.[this.where.lesson].grids[this.where.step + 1]]?.runs[0];
    for (const name of [...position.neighbours, next].filter(Boolean)) this.runs.load(name).catch(() => {});
  }

  async upload() {
    throw new Error("This page plays recorded runs. To use a file of your own, run mlscope on your computer.");
  }

  close() {}
}
