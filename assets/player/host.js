// The player inside the dashboard: it joins the stage, the controls and the address bar to the server.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { button, el, fill, setText } from "./dom.js";
import { Frame } from "./frame.js";
import { backToList, LessonCard } from "./lesson.js";
import { openShare } from "./share.js";
import { Stage } from "./stage.js";
import { channels } from "./theme.js";

const LONGEST_QUERY = 7000; // servers refuse very long addresses, but never see what follows a #

export class Host extends Frame {
  /** `setup` is what dashboard/ui/player.py passes; `plotly` resolves once plotly.js has loaded. */
  constructor(parent, setup, plotly) {
    super(new Stage((request, streaming) => this.connection.request(request, streaming)));
    this.setup = setup;
    this.samples = setup.samples;
    /** @type {any} The server's last word on the view, its settings and their controls. */
    this.state = {
      view: setup.view,
      texts: { ...setup.texts, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) },
      controls: [],
    };
    /** @type {any} */ this.pinned = null;
    this.asked = new Map();
    this.controls = new Controls(this);
    this.notes = el("ul.notes", { "aria-label": "Notes" });
    this.trouble = el(".trouble", { role: "alert", hidden: true });
    this.progress = el("progress.progress", { hidden: true, "aria-label": "Working" });
    this.difference = el("span.difference");
    this.undo = button(".quiet", "Undo", () => this.connection.request({ type: "undo" }), {
      title: "Undo the last change (Ctrl+Z)",
    });
    this.pin = button(".quiet", "Pin", () => this.togglePin(), {
      "aria-pressed": "false",
      title: "Keep this run as a ghost, to compare with the next",
    });
    this.share = button(".quiet", "Share", () => openShare(this), { disabled: true });
    this.asides = el("details.asides", { hidden: true }); // lecture mode has no side column to hold the notes
    this.tools.prepend(this.difference, this.asides, this.undo, this.pin, this.share);
    this.side.append(this.controls.element, this.notes);
    this.main.append(this.progress, this.trouble);
    parent.append(this.element);
    this.followTheme();
    this.acceptDrops();
    // Scenes are asked for at once, and drawn as soon as Plotly is there too.
    this.connection = new Connection(setup.token, {
      opened: () => this.open(),
      asking: () => this.progress.hidden && this.showProgress(null),
      received: (message) => plotly.then(() => this.received(message)),
      lost: () => this.complain("The connection to mlscope is lost. Trying again…"),
    });
    if (setup.lessons) {
      this.teach(new LessonCard(this.stage, setup.lessons, (place) => this.openLesson(place)));
      this.lesson.go(setup.place);
      document.addEventListener("click", backToList, { capture: true, signal: this.listening.signal });
    } else {
      const tab = ([view, title]) =>
        button(".tab", title, () => this.connection.request({ type: "switch", view }), { "data-view": view });
      fill(this.tabs, el("nav", { "aria-label": "Views" }, setup.views.map(tab)));
    }
    if (setup.lecture) this.setLecture(true);
  }

  open() {
    const { view, texts } = this.state;
    this.connection.request({ type: "open", view, texts, lesson: this.lesson?.place });
  }

  openLesson(place) {
    const { view, texts } = this.setup.lessons[place];
    this.state = { view, texts, controls: [] };
    this.setPin(null);
    this.open();
  }

  change(changes, stroke) {
    this.connection.request({ type: "change", changes, stroke }, Boolean(stroke));
  }

  /** Ask for something that is not a scene, such as a file. */
  ask(request) {
    return new Promise((resolve, reject) => {
      const ticket = Math.random();
      this.asked.set(ticket, (answer) => (answer.failed ? reject(new Error(answer.message)) : resolve(answer)));
      this.connection.tell({ ...request, ticket });
    });
  }

  async upload(file) {
    if (file.size > this.setup.largestFile) {
      return this.complain(
        `${file.name} is larger than the limit of ${Math.round(this.setup.largestFile / 2 ** 20)} MB.`,
        [this.dismissal()],
      );
    }
    this.showProgress(null);
    try {
      const { kind } = await (await this.connection.post(`upload?name=${encodeURIComponent(file.name)}`, file)).json();
      this.connection.request({ type: "uploaded", kind });
    } catch (error) {
      this.complain(/** @type {Error} */ (error).message, [this.dismissal()]);
    }
  }

  received(message) {
    if (message.type === "progress") return this.showProgress(message.share);
    if (message.type === "finished") {
      if (message.latest) this.hideProgress();
      return this.state.number === message.number && this.stage.finish();
    }
    if (message.ticket) {
      this.asked.get(message.ticket)?.(message);
      return this.asked.delete(message.ticket);
    }
    // A lesson's first scene must not be an answer that was still on its way for the lesson before.
    if (this.lesson && message.lesson !== this.lesson.place) return;
    if (message.view !== this.state.view) this.setPin(null);
    this.state = message;
    this.showState(message.latest);
    if (!message.scene) {
      const remedy =
        message.remedy && button(".offer", message.remedy.label, () => this.change(message.remedy.changes));
      const file = el("input", { type: "file", hidden: true, onchange: () => this.upload(file.files[0]) });
      return this.complain(
        message.message,
        [message.wanted && [button(".offer", `Choose ${message.wanted}`, () => file.click()), file], remedy].flat(),
      );
    }
    this.trouble.hidden = true;
    this.element.classList.remove("ms-troubled");
    this.share.disabled = false;
    this.showNotes(message.scene.notes);
    this.stage.show(message);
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

  showState(settled) {
    const { view, controls, undoable } = this.state;
    const wanted = this.setup.lessons?.[this.lesson.place].controls;
    const shown = wanted
      ? controls.filter(({ key }) => wanted.includes(key)).map((control) => ({ ...control, more: false }))
      : controls;
    this.controls.set(shown, settled);
    for (const tab of this.tabs.querySelectorAll("[data-view]"))
      tab.ariaCurrent = tab.dataset.view === view ? "page" : null;
    this.undo.disabled = !undoable;
    this.nameDifference();
    if (settled) this.updateAddress();
  }

  link() {
    const { view, texts } = this.state;
    const [topic, name] = view.split("/");
    const query = new URLSearchParams({ view: name, ...texts }).toString().replaceAll("%2C", ",");
    const tail = query.length > LONGEST_QUERY ? `view=${name}#${query.slice(query.indexOf("&") + 1)}` : query;
    return `${location.origin}/${topic}?${tail}`;
  }

  /** Browsers limit how often the address may change, so a stream of changes writes it a few times a second. */
  updateAddress() {
    this.addressStale = true;
    if (this.addressTimer || !this.element.isConnected) return;
    const address = new URL(this.lesson ? location.href : this.link());
    if (this.lesson) address.searchParams.set("lesson", this.setup.lessons[this.lesson.place].name);
    if (this.lecturing) address.searchParams.set("lecture", "true");
    else address.searchParams.delete("lecture");
    address.search = address.search.replaceAll("%2C", ",");
    if (address.pathname === location.pathname) history.replaceState(history.state, "", address);
    this.addressStale = false;
    this.addressTimer = setTimeout(() => {
      this.addressTimer = 0;
      if (this.addressStale) this.updateAddress();
    }, 350);
  }

  setLecture(on) {
    super.setLecture(on);
    if (this.stage.scene) this.updateAddress();
  }

  togglePin() {
    this.setPin(this.pinned ? null : this.state);
    this.stage.refresh();
  }

  setPin(state) {
    this.pinned = state?.scene ? state : null;
    this.stage.ghost = this.pinned?.scene;
    this.pin.ariaPressed = String(Boolean(this.pinned));
    this.nameDifference();
  }

  nameDifference() {
    const [before, now] = [this.pinned?.texts, this.state.texts];
    if (!before) return setText(this.difference, "");
    const control = (state, key) => state.controls.find((each) => each.key === key);
    const said = (state, key) => {
      const text = state.texts[key] ?? control(state, key)?.value ?? "automatic";
      return (
        control(state, key)?.options?.find(([value]) => value === text)?.[1] ??
        (text.length > 24 ? `${text.slice(0, 22)}…` : text)
      );
    };
    // A setting that only one of the runs has follows from another change, such as the choice of method.
    const shared = (key) => Boolean(control(this.pinned, key)) === Boolean(control(this.state, key));
    const changed = Object.keys({ ...before, ...now }).filter((key) => before[key] !== now[key] && shared(key));
    const named = changed.map(
      (key) => `${control(this.state, key)?.label ?? key} ${said(this.pinned, key)} → ${said(this.state, key)}`,
    );
    setText(this.difference, named.length ? `Pinned → now: ${named.join("; ")}` : "Pinned. Now change one setting.");
    this.difference.title = this.difference.textContent;
  }

  showProgress(share) {
    this.progress.hidden = false;
    if (share === null) this.progress.removeAttribute("value");
    else this.progress.value = share;
  }

  hideProgress() {
    this.progress.hidden = true;
  }

  complain(text, offers = []) {
    this.hideProgress();
    this.trouble.hidden = false;
    this.element.classList.add("ms-troubled");
    this.stage.timeline.pause();
    fill(this.trouble, el("p", {}, text), el(".row", {}, offers));
  }

  /** The way out of a failed upload: back to what was there. */
  dismissal() {
    return button(".offer", "Keep the data I had", () => this.change({}));
  }

  /** Streamlit's theme reaches us as a CSS variable. A transition on it tells us when it changes. */
  followTheme() {
    const probe = el(".probe");
    const read = () => this.setDark(channels(getComputedStyle(probe).color)[1] < 128);
    probe.addEventListener("transitionend", read);
    this.element.append(probe);
    read();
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
    const { timeline } = this.stage;
    const views = this.setup.views?.map(([view]) => view) ?? [];
    const next =
      this.lecturing && (by > 0 ? timeline.atEnd : timeline.frame === 0) && views[views.indexOf(this.state.view) + by];
    if (next) this.connection.request({ type: "switch", view: next });
    else super.click(by);
  }

  pressed(event) {
    const undoing =
      (event.ctrlKey || event.metaKey) && event.key === "z" && !event.target.matches("[type=text], textarea, .ms-text");
    if (undoing) this.undo.click();
    else super.pressed(event);
  }

  dispose() {
    clearTimeout(this.addressTimer);
    this.connection.close();
    super.dispose();
  }
}
