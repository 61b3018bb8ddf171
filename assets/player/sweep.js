// A timeline that sweeps a setting. There is one current model: the frame that the timeline rests on is the setting.

export class SweepFollower {
  /** `change(changes)` asks for a new value, and `show(key, text)` moves its control. */
  constructor(stage, change = (_changes) => {}, show = (_key, _text) => {}) {
    this.stage = stage;
    this.change = change;
    this.show = show;
    this.key = "";
    /** @type {any[]} */ this.values = [];
    this.asked = ""; // the setting's value, once every request is answered
    this.home = ""; // the value that the picture opened on
    this.touring = false; // the frames are being recorded, and the timeline will return
  }

  /** Take on a new scene. If it sweeps, this gives the frame to show it at. */
  load({ sweep, focus }, { fresh, latest }) {
    const { frame, playing } = this.stage.timeline;
    const same = sweep?.key === this.key && !fresh;
    const shown = same && this.values[frame];
    this.key = sweep?.key ?? "";
    this.values = sweep ? Array.from(sweep.values.data ?? sweep.values, (value) => value?.toString()) : [];
    if (!sweep) return null;
    if (latest || !same) this.asked = this.values[focus];
    if (fresh) this.home = this.asked;
    if (same && playing) return this.frameOf(shown) ?? frame;
    return this.frameOf(this.asked) ?? focus;
  }

  frameOf(value) {
    const place = value ? this.values.indexOf(value) : -1;
    return place < 0 ? null : place;
  }

  /** Call this whenever the timeline changes. */
  moved() {
    const { timeline, concealed, opening } = this.stage;
    const value = this.values[timeline.frame];
    if (value === undefined || concealed || opening || this.touring) return;
    if (timeline.playing || value !== this.asked || this.strayed) this.show(this.key, value);
    this.strayed = timeline.playing;
    if (timeline.playing || value === this.asked) return;
    this.asked = value;
    this.change({ [this.key]: value });
  }

  /** Stop, and say whether it was playing. The opening play skips to its end; the user's own stops where it is. */
  rest() {
    const { timeline } = this.stage;
    if (!this.key || !timeline.playing) return false;
    timeline.seek(timeline.stopAt ?? timeline.frame);
    return true;
  }
}
