// A Plot panel: Plotly's axes underneath, and a canvas of tracks on top.

import { Axes, writeTitles } from "./axes.js";
import { button, clamp, el } from "./dom.js";
import { flatProjection } from "./flat.js";
import { listenForGestures } from "./gestures.js";
import { PanelHead } from "./head.js";
import { orbitProjection } from "./orbit.js";
import { handlesAmong, traceMarker } from "./points.js";
import { rangeOf, stillSuits } from "./ranges.js";
import { setStroke } from "./style.js";
import { handleBoxes, labelsOf, placed, tipLabel, writeLabels } from "./text.js";
import { penOf } from "./theme.js";
import { drawHighlights, drawTracks } from "./tracks.js";
import { at, moves, stillAt } from "./values.js";

/** Whether a picture or field fills the plot, so that its ranges must be kept exactly. */
const isFilled = ({ tracks }) => tracks.some((track) => track.extent && !track.only_hovered);

export class PlotPanel {
  constructor(stage) {
    this.stage = stage;
    this.head = new PanelHead(stage);
    this.axes = new Axes(el(".axes", { "aria-hidden": "true" }));
    this.pen = penOf(1, 1);
    this.backdrop = penOf(1, 1); // the tracks underneath that never move, drawn once
    this.unzoom = button(".link.unzoom", "Reset view", () => this.setZoom(null), { hidden: true });
    this.head.element.append(this.unzoom);
    this.area = el(".plot-area", { role: "application", tabindex: 0 }, this.axes.element, this.pen.canvas);
    this.element = el(".panel", {}, this.head.element, this.area);
    /** @type {any} 2D: the ranges on show. 3D: {turn, tilt, scale}, on top of the scene's camera. */
    this.zoom = null;
    /** @type {((pen: any) => void) | null} What a gesture in progress draws. */
    this.overlay = null;
    this.held = false; // axes hold still under a drag
    this.size = [0, 0];
    this.fontSize = 13;
    this.ranges = [];
    this.observer = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.area;
      if (clientWidth === this.size[0] && clientHeight === this.size[1]) return;
      this.head.fit([this.element.clientWidth, this.element.clientHeight]);
      this.arrange(undefined, true);
      this.draw();
    });
    this.observer.observe(this.area);
    listenForGestures(this);
  }

  /** `wanted` and `bright`, if given, say which tracks to show and which to leave unfaded. */
  set(plot, { ghost, wanted, bright }) {
    const meaning = (panel) => JSON.stringify([panel?.x, panel?.y, panel?.z].map((axis) => [axis?.title, axis?.log]));
    const { concealed } = this.stage;
    if (meaning(plot) !== meaning(this.plot)) this.forget();
    this.plot = plot;
    plot.x.whole ||= plot.timeline?.data.every(Number.isInteger);
    this.tracks = plot.tracks.filter(
      (track) => (track.given || track.chosen || !concealed) && (wanted?.(track) ?? true),
    );
    this.bright = bright;
    const comparable = ghost?.kind === "Plot" && meaning(ghost) === meaning(plot);
    const diagram = plot.x.hidden && plot.y.hidden && !isFilled(plot); // its places mean nothing to another run
    const ghosted = (track) => track.ghosted && !track.given && track.kind !== "Text";
    this.ghosts = comparable && !diagram ? ghost.tracks.filter(ghosted) : [];
    const firstMoving = this.tracks.findIndex((track) => moves(track) || track.only_hovered || track.label);
    this.still = this.tracks.filter((track, i) => (firstMoving < 0 || i < firstMoving) && track.kind !== "Text");
    this.moving = this.tracks.filter((track) => !this.still.includes(track));
    this.animated = firstMoving >= 0 || this.ghosts.length > 0 || plot.timeline || plot.camera.kind === "Frames";
    if (!this.held) {
      const axes = [plot.x, plot.y, plot.z].filter(Boolean);
      const needed = axes.map((axis, d) => rangeOf(axis, d, [...plot.tracks, ...this.ghosts]));
      const free = (d) => !axes[d].hidden && !isFilled(plot);
      this.ranges = needed.map((range, d) => (free(d) && stillSuits(this.ranges[d], range) ? this.ranges[d] : range));
    }
    const drawn = ({ colour }) =>
      this.tracks.some((track) => (track.group == null ? [track.colour] : track.palette).includes(colour));
    const partial = wanted && !plot.tracks.every(wanted);
    this.head.setKeys(plot.legend.filter((key) => (key.given || !concealed) && (!partial || drawn(key))));
    this.element.classList.toggle(
      "ms-unrevealed",
      concealed && !this.tracks.length && this.stage.guessable !== plot.name,
    );
  }

  /** The next picture is of something else, so nothing carries over. */
  forget() {
    this.zoom = null;
    if (this.held) return;
    this.ranges = [];
    this.room = "";
  }

  /** Fit the axes to the panel's size and zoom. */
  arrange(size = [this.area.clientWidth, this.area.clientHeight], observed = false) {
    const [[width, height], { plot, stage }] = [size, this];
    this.size = size;
    // A size that is undone before the next paint is never reported, so ask to be told of the one that stays.
    if (!observed) {
      this.observer.unobserve(this.area);
      this.observer.observe(this.area);
    }
    this.unzoom.hidden = !this.zoom;
    this.backdropShown = null;
    this.flat = null;
    this.theme = { ...stage.theme, fontSize: this.head.fontSize };
    if (!plot || width < 20 || height < 20) return;
    for (const { canvas } of [this.pen, this.backdrop]) {
      const [columns, rows] = size.map((length) => Math.round(length * devicePixelRatio));
      if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    }
    if (plot.z) return this.axes.clear();
    this.fitType();
    this.axes.draw(plot, this.flat, width, height, this.theme);
  }

  /** Take the largest type that loses the fewest words. In the same room it never grows again, so it cannot flicker. */
  fitType() {
    const { plot, stage, size, zoom } = this;
    const room = [size, this.head.fontSize].join();
    const largest = room === this.room ? this.fontSize : this.head.fontSize;
    const texts = this.tracks.filter(({ kind }) => kind === "Text");
    const moment = stillAt(stage.last);
    /** @type {any} */
    let best = null;
    for (let fontSize = largest; !best || (best.lost && fontSize >= stage.theme.leastFont && !this.held); fontSize--) {
      const theme = { ...stage.theme, fontSize };
      const projection = flatProjection(plot, zoom ?? this.ranges, size[0], size[1], theme, isFilled(plot) && !zoom);
      const view = { moment, theme, projection, fade: 1 };
      const lost =
        projection.wanting.length +
        placed(
          texts.flatMap((track) => labelsOf(track, view)),
          view,
        ).leftOut.length;
      if (!best || lost < best.lost) best = { lost, theme, projection };
    }
    [this.room, this.fontSize, this.theme, this.flat] = [room, best.theme.fontSize, best.theme, best.projection];
  }

  setZoom(zoom) {
    this.zoom = zoom;
    this.arrange();
    this.draw();
  }

  /** A chart of the steps has nothing true to show between two of them, so it keeps in step with the caption. */
  get moment() {
    return this.plot.timeline ? stillAt(this.stage.moment.frame) : this.stage.moment;
  }

  /** Everything that drawing and finding items depends on. */
  view(moment = this.moment) {
    const { plot, stage, size, theme, bright } = this;
    /** @type {any} */
    let projection = this.flat;
    let camera = "";
    if (plot.z && size[0] >= 20) {
      const [[around, above], { turn, tilt, scale }] = [
        at(plot.camera, moment).data,
        this.zoom ?? { turn: 0, tilt: 0, scale: 1 },
      ];
      const angles = [around + turn, clamp(above + tilt, -90, 90)];
      projection = orbitProjection(plot, this.ranges, size[0], size[1], /** @type {any} */ (angles), scale, theme);
      camera = String(angles);
    }
    return { moment, projection, camera, theme, hovered: stage.hovered, fade: 1, bright, labels: [] };
  }

  /** Show the stage's moment. With `onlyIfMoving`, a panel that looks the same in every frame is left alone. */
  draw(onlyIfMoving = false) {
    if (!this.plot) return;
    const title = this.head.draw();
    if (title !== this.named) {
      this.named = title;
      this.area.ariaLabel = `${title || "Plot"}. Arrow keys move the pointer, N visits the next handle, Enter takes or drops it.`;
    }
    const view = this.view();
    if (!view.projection || (onlyIfMoving && !this.animated)) return;
    const fresh = (pen) => {
      pen.resetTransform();
      pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
      pen.scale(devicePixelRatio, devicePixelRatio);
      return pen;
    };
    if (this.backdropShown !== view.camera) this.paintBackdrop(fresh(this.backdrop), view);
    this.backdropShown = view.camera;
    fresh(this.pen);
    if (this.still.length || this.plot.z) {
      this.pen.drawImage(
        this.backdrop.canvas,
        0,
        0,
        this.pen.canvas.width / devicePixelRatio,
        this.pen.canvas.height / devicePixelRatio,
      );
    }
    this.paintMoving(this.pen, view);
  }

  paintBackdrop(pen, view) {
    clipped(pen, view, () => {
      view.projection.drawBox?.(pen);
      drawTracks(pen, this.still, view);
    });
  }

  paintMoving(pen, view) {
    const { plot, stage } = this;
    if (!plot.z) writeTitles(pen, view.projection, view.theme);
    clipped(pen, view, () => {
      if (plot.timeline && !stage.concealed) drawCursor(pen, plot.timeline.data, view);
      drawTracks(pen, this.moving, view);
      drawTracks(pen, this.ghosts, {
        ...view,
        moment: stage.ghostMoment ?? view.moment,
        ghost: true,
        fade: 0.5,
        hovered: null,
      });
    });
    // A handle on the plot's edge is drawn whole.
    if (!plot.z) drawTracks(pen, handlesAmong(this.tracks), { ...view, onlyOnEdge: true });
    clipped(pen, view, () => {
      if (!plot.z) stage.annotate?.(pen, plot, view);
      if (stage.guess?.panel === plot.name && !plot.z) drawGuess(pen, stage.guess, view);
      const { taken, leftOut } = placed(view.labels, view, view.labels.length ? handleBoxes(this.tracks, view) : []);
      writeLabels(pen, taken, view.theme);
      this.area.wanting = [...leftOut.map(({ text }) => text), ...(this.flat?.wanting ?? [])];
      if (view.hovered) drawHighlights(pen, this.tracks, view);
      this.overlay?.(pen);
    });
  }

  dispose() {
    this.observer.disconnect();
    this.axes.clear();
  }
}

function clipped(pen, { projection: { box } }, paint) {
  pen.save();
  Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  pen.beginPath();
  pen.rect(box.left - 1, box.top - 1, box.width + 2, box.height + 2);
  pen.clip();
  paint();
  pen.restore();
}

function drawCursor(pen, places, { moment: { frame, from, eased }, projection: { toX, box }, theme }) {
  const place = (index) => toX(places[Math.min(index, places.length - 1)]);
  const x = eased < 1 ? place(from) + (place(frame) - place(from)) * eased : place(frame);
  setStroke(pen, theme.colour("faint"), 1.5 * theme.thickness);
  pen.beginPath();
  pen.moveTo(x, box.top);
  pen.lineTo(x, box.top + box.height);
  pen.stroke();
}

function drawGuess(pen, guess, view) {
  const [x, y, colour] = [view.projection.toX(guess.x), view.projection.toY(guess.y), view.theme.colour("accent")];
  Object.assign(pen, { globalAlpha: 1, fillStyle: colour });
  traceMarker(pen, 7, x, y, 9 * view.theme.markerScale);
  pen.fill();
  view.labels.push(tipLabel("your guess", x + 4, y, colour));
}
