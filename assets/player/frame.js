// What surrounds the stage, live or exported: the side column, the top bar, lecture mode and the keys.

import { button, el, focusPlayer, setText } from "./dom.js";

export class Frame {
  /** Keys act on the player that has the focus. One that is alone on its page passes the document as `keys`. */
  constructor(stage, keys) {
    this.stage = stage;
    /** @type {any} */ this.lesson = null;
    this.side = el(".side");
    this.tabs = el(".tabs");
    this.lecture = button(".quiet", "Lecture", () => this.setLecture(!this.lecturing), {
      "aria-pressed": "false",
      title: "Large and plain, for a projector (L)",
    });
    this.difference = el("span.difference");
    this.tools = el(".tools", {}, this.difference, this.lecture);
    this.bar = el(".bar", {}, this.tabs, this.tools);
    this.main = el(".main", {}, stage.element);
    this.element = el(
      ".app",
      { tabindex: -1 },
      el(".screen", {}, this.bar, this.side, this.main),
      stage.workings.element,
    );
    stage.app = this.element;
    this.listening = new AbortController();
    const { signal } = this.listening;
    (keys ?? this.element).addEventListener("keydown", (event) => this.pressed(event), { signal });
    // After a click the keys belong to the timeline again, not to the control that was clicked.
    this.element.addEventListener(
      "click",
      ({ target, detail }) =>
        detail &&
        target.closest("button, [type=range], [type=checkbox], summary") &&
        !this.inDialog &&
        focusPlayer(this.element),
    );
    // Sizes of type follow the window, and panels make way for the formula in a narrow one.
    addEventListener("resize", () => stage.refresh(), { signal });
    document.fonts.addEventListener("loadingdone", () => stage.refresh(), { signal });
  }

  get lecturing() {
    return this.element.classList.contains("ms-lecture");
  }

  get inDialog() {
    return this.element.querySelector("dialog[open]") !== null;
  }

  /** Keep a pinned run's scene as a ghost, and say how it differs. */
  setGhost(scene, difference = "") {
    this.stage.ghost = scene;
    setText(this.difference, difference);
    this.difference.title = difference;
  }

  setLecture(on) {
    this.element.classList.toggle("ms-lecture", on);
    this.lecture.ariaPressed = String(on);
    this.lesson?.setLecturing(on);
    this.stage.refresh();
  }

  setDark(dark) {
    if (this.element.dataset.theme === (dark ? "dark" : "light")) return;
    this.element.dataset.theme = dark ? "dark" : "light";
    this.stage.refresh();
  }

  teach(lesson) {
    this.lesson = lesson;
    this.element.classList.add("ms-teaching");
    this.side.prepend(lesson.element);
    this.tabs.append(lesson.navigation.element);
  }

  /** A clicker steps through the frames, and then on to the next scene. */
  click(by) {
    if (this.stage.guide.touring) this.stage.guide.step(by);
    else if (!this.lesson?.click(by)) this.stage.timeline.step(by);
  }

  pressed(event) {
    const { key, target } = event;
    const { timeline, concealed, guide, board } = this.stage;
    if (event.ctrlKey || event.metaKey || event.altKey || this.inDialog) return;
    const typing = target.matches?.("input:not([type=range], [type=checkbox]), textarea, select");
    const sliding = target.matches?.("[type=range], .ms-grid-area, .ms-source-code, .ms-beside");
    if (key === "PageDown" || key === "PageUp") this.click(key === "PageDown" ? 1 : -1);
    else if (typing) return;
    else if (key === "Escape" && guide.open) guide.show(null);
    else if (key === "Escape" && board.enlarged) board.enlarge(null);
    else if (key === "l" || (key === "Escape" && this.lecturing)) this.setLecture(!this.lecturing);
    else if (concealed) return;
    else if (key === " " && !target.matches?.("button, summary, [type=checkbox]")) timeline.toggle();
    else if (sliding) return;
    else if (key === "ArrowRight" || key === "ArrowLeft") timeline.step(key === "ArrowRight" ? 1 : -1);
    else if (key === "Home" || key === "End") timeline.seek(key === "Home" ? 0 : Infinity);
    else return;
    event.preventDefault();
  }

  dispose() {
    this.listening.abort();
    this.stage.dispose();
    this.element.remove();
  }
}
