// The clock: which frame is showing, and how far the glide towards it has come.

import { clamp } from "./dom.js";
import { stillAt } from "./values.js";

const GLIDE_MS = 320;
const REST_BEFORE_LOOP_MS = 900;

export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Timeline {
  constructor(onChange) {
    this.onChange = onChange;
    this.moment = stillAt(0);
    this.frames = 1;
    this.frameMs = 80;
    this.speed = 1;
    this.playing = false;
    this.looping = false;
    /** @type {number | null} */
    this.stopAt = null;
    this.due = 0; // when the next frame is to be shown
    this.glide = { start: 0, length: 0 };
    this.request = 0;
  }

  get frame() {
    return this.moment.frame;
  }

  get atEnd() {
    return this.frame >= this.frames - 1;
  }

  /** Take on a new run's length and pace, at `frame`, without disturbing a glide in progress. */
  load(frames, seconds, frame) {
    Object.assign(this, { frames, frameMs: 1000 * seconds });
    const target = clamp(frame, 0, frames - 1);
    if (target !== this.frame || !this.playing) this.moment = stillAt(target);
  }

  seek(frame) {
    this.playing = false;
    this.moment = stillAt(clamp(frame, 0, this.frames - 1));
    this.onChange();
  }

  step(by) {
    this.playing = false;
    this.moveTo(clamp(this.frame + by, 0, this.frames - 1), performance.now(), GLIDE_MS);
    this.onChange();
    this.wake();
  }

  /** @param {number | null} stopAt */
  play(stopAt = null) {
    if (this.frames < 2) return;
    const restart = this.atEnd;
    if (restart) this.moment = stillAt(0);
    Object.assign(this, {
      playing: true,
      stopAt,
      due: performance.now() + (this.frame ? 0 : Math.min(this.frameMs, 500)),
    });
    this.onChange();
    this.wake();
  }

  pause() {
    this.playing = false;
    this.onChange();
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  moveTo(frame, start, length) {
    if (frame === this.frame) return;
    this.glide = { start, length };
    this.moment = calm() ? stillAt(frame) : { frame, from: this.frame, eased: 0 };
  }

  wake() {
    this.request ||= requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    this.request = 0;
    const before = this.moment;
    const frameMs = this.frameMs / this.speed;
    if (this.playing && now >= this.due) this.advance(now, frameMs);
    if (this.moment.eased < 1) {
      const share = clamp((now - this.glide.start) / this.glide.length, 0, 1);
      // Quick frames run into each other at an even pace; slow ones ease in and out.
      this.moment = { ...this.moment, eased: this.glide.length < 200 ? share : share * share * (3 - 2 * share) };
    }
    if (this.moment !== before || !this.playing) this.onChange();
    if (this.playing || this.moment.eased < 1) this.wake();
  }

  advance(now, frameMs) {
    const last = Math.min(this.stopAt ?? Infinity, this.frames - 1);
    if (this.frame >= last) {
      this.playing = this.looping && this.stopAt === null;
      if (this.playing) this.moment = stillAt(0);
      this.due = now + frameMs;
      return;
    }
    // After a stall, such as a hidden tab, go on from here and do not race to catch up.
    const start = now - this.due > 100 ? now : this.due;
    const skipped = Math.floor((now - start) / frameMs);
    this.moveTo(Math.min(this.frame + 1 + skipped, last), start, Math.min(frameMs, Math.max(GLIDE_MS, frameMs * 0.6)));
    this.due = start + (1 + skipped) * frameMs + (this.atEnd && this.looping ? REST_BEFORE_LOOP_MS : 0);
    if (this.frame >= last && !this.looping) this.playing = false;
  }

  dispose() {
    cancelAnimationFrame(this.request);
  }
}
