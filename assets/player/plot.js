// A Plot panel: Plotly's axes underneath, and a canvas of tracks on top.

import { Axes } from "./axes.js";
import { clamp, el, fill, setText } from "./dom.js";
import { flatProjection } from "./flat.js";
import { listenForGestures } from "./gestures.js";
import { orbitProjection } from "./orbit.js";
import { traceMarker } from "./points.js";
import { rangeOf, stillSuits } from "./ranges.js";
import { setStroke } from "./style.js";
import { drawLabels } from "./text.js";
import { penOf } from "./theme.js";
import { drawHighlights, drawTracks } from "./tracks.js";
import { at, moves } from "./values.js";

function legendKey({ label, colour, marker, hollow, dash }, theme) {
  const pen = penOf(dash ? 60 : 36, 36);
  pen.fillStyle = theme.colour(colour);
  pen.lineCap = "round";
  setStroke(pen, theme.colour(colour), dash ? 5 : 4, dash);
  if (dash) {
    pen.moveTo(3, 18);
    pen.lineTo(57, 18);
  } else traceMarker(pen, marker, 18, 19, 11);
  if (dash || hollow) pen.stroke();
  else pen.fill();
  return el("span.key", {}, pen.canvas, label);
}

/** Whether a picture or field fills the plot, so that its ranges must be kept exactly. */
const isFilled = ({ tracks }) => tracks.some((track) => track.extent && !track.only_hovered);

export class PlotPanel {
  constructor(stage) {
    this.stage = stage;
    this.title = el("span.panel-title");
    this.legend = el("span.legend");
    this.axes = new Axes(el(".axes", { "aria-hidden": "true" }));
    this.pen = penOf(1, 1);
    this.backdrop = penOf(1, 1); // the tracks underneath that never move, drawn once
    this.unzoom = el(
      "button.unzoom",
      { type: "button", hidden: true, onclick: () => this.setZoom(null) },
      "Reset view",
    );
    this.area = el(".plot-area", { role: "application", tabindex: 0 }, this.axes.element, this.pen.canvas);
    this.element = el(".panel", {}, el(".panel-head", {}, this.title, this.legend), this.area, this.unzoom);
    /** @type {any} 2D: the ranges on show. 3D: {turn, tilt, scale}, on top of the scene's camera. */
    this.zoom = null;
    /** @type {((pen: any) => void) | null} What a gesture in progress draws. */
    this.overlay = null;
    this.held = false; // axes hold still under a drag
    this.size = [0, 0];
    this.ranges = [];
    this.observer = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = this.area;
      if (clientWidth === this.size[0] && clientHeight === this.size[1]) return;
      this.arrange();
      this.draw();
    });
    this.observer.observe(this.area);
    listenForGestures(this);
  }

  set(plot, ghost) {
    const meaning = (panel) => JSON.stringify([panel?.x, panel?.y, panel?.z].map((axis) => [axis?.title, axis?.log]));
    const { concealed, theme } = this.stage;
    if (meaning(plot) !== meaning(this.plot)) this.forget();
    this.plot = plot;
    plot.x.whole ||= plot.timeline?.data.every(Number.isInteger);
    this.tracks = plot.tracks.filter((track) => track.given || !concealed);
    const comparable = ghost?.kind === "Plot" && meaning(ghost) === meaning(plot);
    this.ghosts = comparable ? ghost.tracks.filter((track) => !track.given && track.kind !== "Text") : [];
    const firstMoving = this.tracks.findIndex((track) => moves(track) || track.only_hovered || track.label);
    this.stillCount = firstMoving < 0 ? this.tracks.length : firstMoving;
    this.animated = firstMoving >= 0 || this.ghosts.length > 0 || plot.timeline || plot.camera.kind === "Frames";
    if (!this.held) {
      const axes = [plot.x, plot.y, plot.z].filter(Boolean);
      const wanted = axes.map((axis, d) => rangeOf(axis, d, [...plot.tracks, ...this.ghosts]));
      const free = (d) => !axes[d].hidden && !isFilled(plot);
      this.ranges = wanted.map((range, d) => (free(d) && stillSuits(this.ranges[d], range) ? this.ranges[d] : range));
    }
    const keys = plot.legend.filter((key) => key.given || !concealed);
    const legend = JSON.stringify([keys, theme.key]);
    if (legend !== this.legendShown)
      fill(
        this.legend,
        keys.map((key) => legendKey(key, theme)),
      );
    this.legendShown = legend;
    const grabs = plot.on_brush || plot.z || this.tracks.some((track) => track.on_drag);
    this.area.style.touchAction = grabs && !concealed ? "none" : "pan-y";
    this.element.classList.toggle("ms-unrevealed", concealed && !this.tracks.length);
  }

  /** The next picture is of something else, so nothing carries over. */
  forget() {
    this.zoom = null;
    if (!this.held) this.ranges = [];
  }

  /** Fit the axes to the panel's size and zoom. */
  arrange(size = [this.area.clientWidth, this.area.clientHeight]) {
    const [[width, height], { plot, stage }] = [size, this];
    this.size = size;
    this.unzoom.hidden = !this.zoom;
    this.backdropShown = null;
    this.flat = null;
    if (!plot || width < 20 || height < 20) return;
    for (const { canvas } of [this.pen, this.backdrop]) {
      const [columns, rows] = size.map((length) => Math.round(length * devicePixelRatio));
      if (canvas.width !== columns || canvas.height !== rows) Object.assign(canvas, { width: columns, height: rows });
    }
    if (plot.z) return this.axes.clear();
    this.flat = flatProjection(
      plot,
      this.zoom ?? this.ranges,
      width,
      height,
      stage.theme,
      isFilled(plot) && !this.zoom,
    );
    this.axes.draw(plot, this.flat, width, height, stage.theme);
  }

  setZoom(zoom) {
    this.zoom = zoom;
    this.arrange();
    this.draw();
  }

  /** Everything that drawing and finding items depends on. */
  view(moment = this.stage.moment) {
    const { plot, stage, size } = this;
    /** @type {any} */
    let projection = this.flat;
    let camera = "";
    if (plot.z && size[0] >= 20) {
      const [[around, above], { turn, tilt, scale }] = [
        at(plot.camera, moment).data,
        this.zoom ?? { turn: 0, tilt: 0, scale: 1 },
      ];
      const angles = [around + turn, clamp(above + tilt, -90, 90)];
      projection = orbitProjection(
        plot,
        this.ranges,
        size[0],
        size[1],
        /** @type {any} */ (angles),
        scale,
        stage.theme,
      );
      camera = String(angles);
    }
    return { moment, projection, camera, theme: stage.theme, hovered: stage.hovered, fade: 1, labels: [], written: [] };
  }

  /** Show the stage's moment. With `onlyIfMoving`, a panel that looks the same in every frame is left alone. */
  draw(onlyIfMoving = false) {
    if (!this.plot) return;
    const title = this.stage.concealed ? "" : at(this.plot.title, this.stage.moment);
    if (title !== this.title.textContent || !this.area.ariaLabel) {
      setText(this.title, title);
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
    if (this.stillCount || this.plot.z) {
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
      drawTracks(pen, this.tracks.slice(0, this.stillCount), view);
    });
  }

  paintMoving(pen, view) {
    const { plot, stage } = this;
    clipped(pen, view, () => {
      if (plot.timeline && !stage.concealed) drawCursor(pen, plot.timeline.data, view);
      drawTracks(pen, this.tracks.slice(this.stillCount), view);
      drawTracks(pen, this.ghosts, { ...view, ghost: true, fade: 0.5, hovered: null });
      drawLabels(pen, view);
      if (view.hovered) drawHighlights(pen, this.tracks, view);
      if (stage.guess?.panel === plot.name && !plot.z) drawGuess(pen, stage.guess, view);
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
  drawLabels(pen, { ...view, labels: [{ text: "your guess", x: x + 4, y, colour }] });
}
