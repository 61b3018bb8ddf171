// What the player says while it waits: words and a bar, and after a moment a dimmed picture.

import { el, setText } from "./dom.js";

const STALE_MS = 600;

export class Working {
  constructor(app) {
    this.app = app;
    this.words = el("span", { role: "status" });
    this.share = el("span.share");
    this.bar = el("progress", { "aria-label": "Working" });
    this.element = el(".progress", { hidden: true }, this.words, this.share, this.bar);
  }

  /** A request is on its way, or a picture has come that is not the last. */
  begin() {
    if (this.element.hidden) this.say("Working…");
    this.timer ||= setTimeout(() => this.app.classList.add("ms-stale"), STALE_MS);
  }

  /** @param {number | null} share */
  say(words, share = null) {
    this.element.hidden = false;
    setText(this.words, words);
    setText(this.share, share ? `${Math.floor(100 * share)}%` : "");
    if (share) this.bar.value = share;
    else this.bar.removeAttribute("value");
  }

  /** The picture on show is new. */
  refreshed() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.app.classList.remove("ms-stale");
  }

  end() {
    this.refreshed();
    this.element.hidden = true;
  }
}
