// The live player: it joins the stage and the controls to a conversation, over any channel and on any page.

import { openNewRows } from "./apply.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { button, el, fill } from "./dom.js";
import { openDownloads, openFigure } from "./downloads.js";
import { Frame } from "./frame.js";
import { LessonCard } from "./lesson/card.js";
import { openShare } from "./share.js";
import { Stage } from "./stage.js";
import { SweepFollower } from "./sweep.js";
import { Working } from "./working.js";

export class Host extends Frame {
  /**
   * `setup` says what to show, and `channel` carries the messages. `page` is what the page around the player adds,
   * all of it optional. docs/architecture.md describes the three.
   */
  constructor(parent, setup, channel, page = {}) {
    super(new Stage((request, streaming) => this.request(request, streaming)), page.keys);
    this.setup = setup;
    this.channel = channel;
    this.page = page;
    /** @type {any} The server's last word on the view, its settings and their controls. */
    this.state = { view: setup.view, texts: setup.texts, controls: [] };
    /** @type {any} */ this.pinned = null;
    /** The files that the user has chosen, by name, in case the server loses one. */
    this.files = page.files ?? new Map();
    this.resent = new Set();
    this.whenSettled = [];
    /** @type {any} Offered each step of a clicker first. It returns whether it took it. */ this.onClicker = null;
    this.controls = new Controls(this);
    this.stage.sweep = new SweepFollower(
      this.stage,
      (changes) => this.change(changes, "sweep"),
      (key, text) => this.controls.show(key, text),
    );
    // Reaching for a control stops a sweep. The value that it jumps to is selected, ready to be typed over.
    for (const name of ["pointerdown", "focusin"]) {
      this.controls.element.addEventListener(name, ({ target }) => {
        if (this.stage.sweep.rest()) queueMicrotask(() => target.select?.());
      });
    }
    this.notes = el("ul.notes", { "aria-label": "Notes" });
    this.trouble = el(".trouble", { role: "alert", hidden: true });
    this.working = new Working(this.element);
    this.undo = button(".quiet.undo", "Undo", () => this.request({ type: "undo" }), {
      title: "Undo the last change (Ctrl+Z)",
    });
    this.pin = button(".quiet", "Pin", () => this.request({ type: "pin" }), {
      "aria-pressed": "false",
      title: "Keep this run as a ghost, to compare with the next",
    });
    this.share = button(".quiet", "Share", () => openShare(this), { disabled: true });
    this.download = button(".quiet.telling", "Download", () => openDownloads(this), { hidden: true });
    this.predict = button(".quiet.telling", "Predict new rows", () => openNewRows(this), { hidden: true });
    this.figure = button(".quiet.telling", "Plotly", () => openFigure(this), {
      disabled: true,
      title: "Show this run as a Plotly figure",
    });
    this.stage.guide.run = (changes) => {
      this.change(changes);
      this.stage.subject = null; // so that it plays from the start
    };
    this.asides = el("details.asides", { hidden: true }); // lecture mode has no side column to hold the notes
    this.difference.after(this.asides, this.undo, this.pin, this.predict, this.download, this.figure, this.share);
    this.side.append(this.controls.element, this.notes);
    this.tools.prepend(this.working.element);
    this.main.append(this.trouble);
    parent.append(this.element);
    this.acceptDrops();
    // Scenes are asked for at once, and drawn as soon as Plotly is there too.
    this.connection = new Connection(channel, {
      received: (message) => Promise.resolve(page.plotly).then(() => this.received(message)),
      resuming: () => this.resuming(),
      lost: (words) => this.working.say(words),
    });
    if (setup.lessons) {
      this.teach(new LessonCard(this.stage, setup.lessons, (place, step) => this.openStep(place, step)));
      this.lesson.go(setup.place, setup.step);
    } else {
      const tab = ([view, title]) =>
        button(".tab", title, () => this.request({ type: "switch", view }), { "data-view": view });
      fill(this.tabs, el("nav", { "aria-label": "Views" }, (setup.views ?? []).map(tab)));
      this.open(setup);
    }
    if (setup.concept) {
      const back = button(".link", "Back to the index", () => history.back());
      this.stage.guide.say(setup.concept.name, setup.concept.about, history.length > 1 && back);
    }
    if (setup.lecture) this.setLecture(true);
  }

  open({ view, texts }, where = {}) {
    this.state = { view, texts, controls: [] };
    this.request({ type: "open", view, texts, ...where });
  }

  openStep(lesson, step) {
    const { view, texts, steps } = this.setup.lessons[lesson];
    const { picture, changes } = steps[step];
    const given = Object.entries({ ...texts, ...changes }).filter(([key]) => changes[key] !== "");
    if (picture) return this.open({ view, texts: Object.fromEntries(given) }, { lesson, step });
    this.state = { view, texts, controls: [] };
    this.page.changed?.(this);
  }

  request(request, streaming = false) {
    if (request.stroke !== "sweep") this.stage.sweep.rest();
    if (request.stroke !== "sweep") this.stage.guide.moveOn();
    if (request.type === "switch") this.stage.guide.open = null;
    if (this.connection.open || !this.stage.scene) this.working.begin();
    const { view, number: seen } = this.state;
    this.connection.request({ view, seen, showing: this.stage.showing, ...request }, streaming);
  }

  change(changes, stroke) {
    this.request({ type: "change", changes, stroke }, Boolean(stroke));
  }

  /** A promise that the screen shows the whole of the newest run, or the reason why it cannot. */
  settled() {
    return this.working.element.hidden ? Promise.resolve() : new Promise((resolve) => this.whenSettled.push(resolve));
  }

  settle() {
    this.working.end();
    for (const resolve of this.whenSettled.splice(0)) resolve();
  }

  /** `askedFor` means that the file answers a link or a lesson, so it must be the one that was meant. */
  async upload(file, askedFor = Boolean(this.state.wanted)) {
    const { largestFile } = this.setup;
    try {
      if (file.size > largestFile)
        throw new Error(`${file.name} is larger than the limit of ${Math.round(largestFile / 2 ** 20)} MB.`);
      this.working.say(`Reading ${file.name}…`);
      const name = await this.channel.upload(file);
      this.files.set(name, file);
      this.request({ type: "uploaded", name, asked_for: askedFor });
    } catch (error) {
      const back = button(".offer", "Keep the data I had", () => this.change({}));
      this.complain(/** @type {Error} */ (error).message, [back]);
    }
  }

  /** A gesture that was cut off needs its file before it can be made again. */
  async resuming() {
    const { unanswered, lastMove } = this.connection;
    const file = this.files.get(this.state.texts.upload);
    this.resent.clear();
    this.working.say("Working…");
    if (file && (unanswered.length || lastMove)) await this.channel.upload(file).catch(() => null);
  }

  /** Send a file that the server has lost and the browser still has. Returns whether it did. */
  resend({ name, digest }) {
    const file = this.files.get(name);
    if (!file || this.resent.has(name + digest)) return false;
    this.resent.add(name + digest);
    this.upload(file, true);
    return true;
  }

  received(message) {
    if (message.type === "progress") return this.working.say(message.doing, message.share);
    if (message.type === "pinned") {
      this.pinned = message.scene;
      return;
    }
    if (message.type === "rest") return this.state.number === message.number && this.stage.complete(message.scene.held);
    if (message.type === "finished") {
      if (message.latest && this.connection.settled) this.settle();
      if (this.state.number !== message.number) return;
      this.lesson?.finishing(message.card);
      return this.stage.finish();
    }
    // A lesson's first scene must not be an answer that was still on its way for the lesson before.
    if (this.lesson && (message.lesson !== this.lesson.place || message.step !== this.lesson.at)) return;
    if (message.wanted && this.resend(message.wanted)) return;
    this.state = message;
    this.showState(message.latest);
    if (!message.scene) return this.explain(message);
    this.resent.clear();
    this.trouble.hidden = true;
    this.element.classList.remove("ms-troubled");
    this.share.disabled = this.figure.disabled = false;
    this.download.hidden = !message.scene.downloads.length;
    this.predict.hidden = !(message.scene.trained && this.channel.upload);
    this.working.refreshed();
    this.working.begin();
    this.showNotes(message.scene.notes);
    this.stage.show(message);
    this.lesson?.shown();
  }

  explain({ message, remedy, wanted }) {
    const file = el("input", { type: "file", hidden: true, onchange: () => this.upload(file.files[0]) });
    this.complain(message, [
      ...(wanted ? [button(".offer", `Choose ${wanted.name}`, () => file.click()), file] : []),
      remedy && button(".offer", remedy.label, () => this.change(remedy.changes)),
    ]);
  }

  showNotes(notes) {
    if (notes.join("") === this.notes.textContent) return;
    const items = () => notes.map((note) => el("li", {}, note));
    fill(this.notes, items());
    this.asides.hidden = !notes.length;
    fill(
      this.asides,
      el("summary.quiet", {}, notes.length > 1 ? `${notes.length} notes` : "1 note"),
      el("ul", {}, items()),
    );
  }

  /** A lesson has its own controls, and lecture mode keeps the few that the picture names. */
  showControls(settled) {
    const { controls, scene = this.stage.scene } = this.state;
    const main = this.lecturing ? (scene?.guide?.controls ?? []) : null;
    const wanted = this.lesson?.step.controls ?? main;
    const shown = wanted
      ? controls.filter(({ key }) => wanted.includes(key)).map((control) => ({ ...control, more: false }))
      : controls;
    this.controls.set(shown, settled);
  }

  showState(settled) {
    const { view, difference } = this.state;
    this.showControls(settled);
    for (const tab of this.tabs.querySelectorAll("[data-view]"))
      tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
    this.undo.disabled = !this.connection.undoable;
    this.pin.ariaPressed = String(Boolean(difference));
    this.setGhost(difference ? this.pinned : null, difference);
    if (settled) this.page.changed?.(this);
  }

  /** The address of what is on show, where the page has addresses. */
  link() {
    return this.page.linkTo?.(this.state, this.lesson);
  }

  setLecture(on) {
    // A projector has no room for a column of controls, so the few that matter go in the bar.
    if (on) this.tabs.after(this.controls.element);
    else this.notes.before(this.controls.element);
    this.element.classList.toggle("ms-lecture", on);
    this.showControls(true);
    super.setLecture(on);
    if (this.stage.scene || this.lesson) this.page.changed?.(this);
  }

  complain(text, offers = []) {
    this.stage.sweep.rest();
    this.stage.timeline.pause();
    this.settle();
    this.trouble.hidden = false;
    this.element.classList.add("ms-troubled");
    fill(this.trouble, el("p", {}, text), el(".row", {}, offers));
  }

  acceptDrops() {
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.upload(event.dataTransfer.files[0]);
    });
  }

  click(by) {
    if (this.onClicker?.(by)) return;
    const { timeline } = this.stage;
    const views = this.setup.views?.map(([view]) => view) ?? [];
    const next =
      this.lecturing && (by > 0 ? timeline.atEnd : timeline.frame === 0) && views[views.indexOf(this.state.view) + by];
    if (next) this.request({ type: "switch", view: next });
    else super.click(by);
  }

  pressed(event) {
    const undoing =
      (event.ctrlKey || event.metaKey) && event.key === "z" && !event.target.matches("[type=text], textarea, .ms-text");
    if (undoing) this.undo.click();
    else super.pressed(event);
  }

  dispose() {
    this.working.end();
    this.connection.close();
    super.dispose();
  }
}
