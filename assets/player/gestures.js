// What the mouse, a finger or the keyboard does on a Plot panel.
// A press picks a tool, {move, end}, which then follows the pointer until it is released.

import { clamp, focusPlayer } from "./dom.js";
import { traceMarker } from "./points.js";
import { setStroke } from "./style.js";
import { activeSpots, findItem } from "./tracks.js";

const CLICK_SLOP = 4; // pixels that a click may wander
const TAP_SLOP = 12;
const DOUBLE_CLICK_MS = 450;

/** Data coordinates of a pixel, rounded to what a pixel can tell apart, so that links stay short. */
function dataAt(panel, px, py) {
  if (!panel.flat) return { x: 0, y: 0 };
  const { box, toData } = panel.flat;
  const [u, v] = [clamp(px, box.left, box.left + box.width), clamp(py, box.top, box.top + box.height)];
  const [here, beside] = [toData(u, v), toData(u + 1, v + 1)];
  const [x, y] = here.map((value, d) => {
    const decimals = Math.ceil(-Math.log10(Math.abs(beside[d] - value)));
    return decimals > 100 ? value : Number(value.toFixed(Math.max(decimals || 0, 0)));
  });
  return { x, y };
}

const find = (panel, x, y, slack, wanted) => findItem(panel.tracks, panel.view(), x, y, slack, wanted);

/** A tool that sends an action on every move, and keeps the axes and the timeline still meanwhile. */
function strokeTool(panel, action, gestureAt, overlay) {
  const send = panel.stage.beginStroke(action);
  panel.held = true;
  return {
    move(x, y) {
      send(gestureAt(x, y));
      panel.overlay = (pen) => overlay(pen, x, y);
      panel.draw();
    },
    end() {
      panel.held = false;
      panel.stage.endStroke();
    },
  };
}

function dragTool(panel, hit, x0, y0) {
  const gestureAt = (x, y) => ({ ...dataAt(panel, x - x0 + hit.x, y - y0 + hit.y), item: hit.id });
  return strokeTool(panel, hit.track.on_drag, gestureAt, (pen, x, y) =>
    ring(pen, panel, x - x0 + hit.x, y - y0 + hit.y),
  );
}

function brushTool(panel) {
  const path = [];
  const gestureAt = (x, y) => {
    const spot = dataAt(panel, x, y);
    path.push([spot.x, spot.y]);
    return { ...spot, path };
  };
  return strokeTool(panel, panel.plot.on_brush, gestureAt, (pen, x, y) => ring(pen, panel, x, y));
}

function turnTool(panel, x0, y0) {
  const { turn, tilt, scale } = panel.zoom ?? { turn: 0, tilt: 0, scale: 1 };
  return {
    move: (x, y) => panel.setZoom({ turn: turn - (x - x0) * 0.4, tilt: clamp(tilt + (y - y0) * 0.4, -120, 90), scale }),
  };
}

function seekTool(panel) {
  return {
    move(x) {
      const gaps = Array.from(panel.plot.timeline.data, (place) => Math.abs(panel.flat.toX(place) - x) || 0);
      panel.stage.timeline.seek(gaps.indexOf(Math.min(...gaps)));
    },
  };
}

function panTool(panel, x0, y0) {
  const { ranges, axisUnits } = panel.flat;
  const start = axisUnits(x0, y0);
  return {
    move: (x, y) => panel.setZoom(axisUnits(x, y).map((now, d) => ranges[d].map((end) => end + start[d] - now))),
  };
}

function boxZoomTool(panel, x0, y0) {
  return {
    move(x, y) {
      panel.overlay = (pen) => {
        Object.assign(pen, { globalAlpha: 1 });
        setStroke(pen, panel.stage.theme.colour("ink"), 1, "dash");
        pen.strokeRect(x0, y0, x - x0, y - y0);
      };
      panel.draw();
    },
    end(x, y, cancelled) {
      if (cancelled || Math.abs(x - x0) < 12 || Math.abs(y - y0) < 12) return;
      const from = panel.flat.axisUnits(Math.min(x, x0), Math.max(y, y0));
      const to = panel.flat.axisUnits(Math.max(x, x0), Math.min(y, y0));
      panel.zoom = from.map((end, d) => [end, to[d]]);
      panel.arrange();
    },
  };
}

function zoomBy(panel, factor, x, y) {
  if (panel.plot.z) {
    const zoom = panel.zoom ?? { turn: 0, tilt: 0, scale: 1 };
    return panel.setZoom({ ...zoom, scale: clamp(zoom.scale / factor, 0.3, 20) });
  }
  const centre = panel.flat.axisUnits(x, y);
  panel.setZoom(panel.flat.ranges.map((range, d) => range.map((end) => centre[d] + (end - centre[d]) * factor)));
}

function ring(pen, panel, x, y) {
  pen.globalAlpha = 0.8;
  setStroke(pen, panel.stage.theme.colour("accent"), 2);
  traceMarker(pen, 0, x, y, 13);
  pen.stroke();
}

function click(panel, x, y, slack) {
  const { stage, plot } = panel;
  if (stage.concealed) return plot.z || stage.markGuess({ panel: plot.name, ...dataAt(panel, x, y) });
  const hit = stage.live && find(panel, x, y, slack, (track) => track.on_click);
  const action = hit ? hit.track.on_click : stage.live && !plot.z && plot.on_click;
  if (action) stage.act(action, { ...dataAt(panel, x, y), item: hit?.id ?? 0 });
  else if (plot.timeline) seekTool(panel).move(x);
}

/**
 * A function that tells single clicks from double ones. A double click undoes the zoom and does nothing else, so on a
 * zoomed panel a click waits to see. Elsewhere it acts at once, and only a click on the bare plot is not repeated.
 */
function clickSorter(panel) {
  /** @type {any} */
  let last = null;
  return (x, y, slack, act) => {
    const now = performance.now();
    if (last && now - last.time < DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) <= slack) {
      clearTimeout(last.timer);
      last = null;
      return panel.setZoom(null);
    }
    const bare = !panel.plot.on_brush && !find(panel, x, y, slack, (track) => track.on_click);
    last = panel.zoom || bare ? { x, y, time: now, timer: panel.zoom && setTimeout(act, DOUBLE_CLICK_MS) } : null;
    if (!panel.zoom) act();
  };
}

/** Begin a press. It is a click unless the pointer moves, except that a brush paints at once if it is not zoomed. */
function press(panel, x0, y0, { slack, shift, finger = false, sort = (_x, _y, _slack, act) => act() }) {
  const { plot, stage } = panel;
  const editable = stage.live && !stage.concealed && !plot.z && !shift;
  const handle = editable && find(panel, x0, y0, slack, (track) => track.on_drag);
  const brushing = editable && !handle && plot.on_brush;
  const brush = () => {
    const tool = brushTool(panel);
    tool.move(x0, y0);
    return tool;
  };
  const choose = () => {
    if (brushing) return brush();
    if (handle) return dragTool(panel, handle, x0, y0);
    if (plot.z) return turnTool(panel, x0, y0);
    if (shift) return panTool(panel, x0, y0);
    return plot.timeline && !stage.concealed ? seekTool(panel) : boxZoomTool(panel, x0, y0);
  };
  /** @type {any} */
  let tool = brushing && !panel.zoom ? brush() : null;
  const act = () => {
    if (brushing) brush().end();
    else if (!handle || handle.track.on_click) click(panel, x0, y0, slack);
    panel.overlay = null;
  };
  const holds = Boolean(handle || brushing);
  // A finger that holds nothing and moves up or down is scrolling the page.
  const drags = (across, down) =>
    finger && !holds ? across > Math.max(down, TAP_SLOP) : Math.hypot(across, down) > CLICK_SLOP;
  return {
    holds,
    move(x, y) {
      if (!tool && drags(Math.abs(x - x0), Math.abs(y - y0))) tool = choose();
      if (tool) stage.hover(null);
      tool?.move(x, y);
    },
    end(x, y, cancelled = false) {
      if (cancelled) stage.hover(null);
      if (tool) tool.end?.(x, y, cancelled);
      else if (!cancelled) sort(x0, y0, slack, act);
      panel.overlay = null;
      panel.draw();
    },
  };
}

function hover(panel, x, y, slack) {
  const { stage, plot, area } = panel;
  const active = (track) => stage.live && !stage.concealed && (track.on_drag || track.on_click);
  const hit = find(panel, x, y, slack, (track) => track.link || track.hover || active(track));
  const usual = plot.z
    ? "grab"
    : (stage.live && (plot.on_click || plot.on_brush)) || stage.concealed
      ? "crosshair"
      : "";
  area.style.cursor = hit && active(hit.track) ? (hit.track.on_drag ? "grab" : "pointer") : usual;
  const { left, top } = area.getBoundingClientRect();
  stage.hover(hit, left + x, top + y);
}

export function listenForGestures(panel) {
  const { area, stage } = panel;
  /** @type {any} */
  let pressed = null;
  const sort = clickSorter(panel);
  const ready = () => panel.plot && panel.view().projection;
  const on = (name, handler) => {
    const listener = (event) => {
      const { left, top } = area.getBoundingClientRect();
      if (ready()) handler(event, event.clientX - left, event.clientY - top, event.pointerType === "touch" ? 16 : 6);
    };
    area.addEventListener(name, listener, { passive: false });
  };
  on("pointerdown", (event, x, y, slack) => {
    if (event.button || pressed) return;
    area.setPointerCapture(event.pointerId);
    hover(panel, x, y, slack);
    pressed = press(panel, x, y, { slack, shift: event.shiftKey, finger: event.pointerType === "touch", sort });
  });
  on("touchstart", (event) => pressed?.holds && event.preventDefault());
  // A press leaves the focus on the page, where the arrow keys step through the frames.
  on("mousedown", (event) => {
    event.preventDefault();
    focusPlayer(area);
  });
  on("pointermove", (_, x, y, slack) => {
    if (pressed) pressed.move(x, y);
    else hover(panel, x, y, slack);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    on(name, (_, x, y) => {
      pressed?.end(x, y, name === "pointercancel");
      pressed = null;
    });
  }
  on("pointerleave", (event) => event.pointerType === "touch" || stage.hover(null));
  on("wheel", (event, x, y) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomBy(panel, Math.exp(clamp(event.deltaY, -40, 40) * 0.008), x, y);
  });
  listenForKeys(panel, ready);
}

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** A focused panel has a pointer of its own, so every gesture can be made with keys. */
function listenForKeys(panel, ready) {
  const { area, stage } = panel;
  let [x, y, visited] = [0, 0, -1];
  /** @type {any} */
  let pressed = null;
  const show = () => {
    if (!pressed) hover(panel, x, y, 6);
    panel.overlay = (pen) => ring(pen, panel, x, y);
    panel.draw();
  };
  const visitNext = () => {
    const spots = activeSpots(panel.tracks, panel.view());
    [x, y] = spots[++visited % spots.length] ?? panel.size.map((length) => length / 2);
  };
  const release = () => {
    pressed?.end(x, y);
    pressed = null;
  };
  area.addEventListener("focus", () => {
    if (!ready()) return;
    visited = -1;
    visitNext();
    show();
  });
  area.addEventListener("blur", () => {
    release();
    panel.overlay = null;
    stage.hover(null);
    panel.draw();
  });
  area.addEventListener("keydown", (event) => {
    const { key } = event;
    if (key in ARROWS) {
      [x, y] = [x, y].map((place, d) => clamp(place + ARROWS[key][d] * (event.shiftKey ? 30 : 6), 0, panel.size[d]));
      pressed?.move(x, y);
    } else if (key === "Enter" && pressed) release();
    else if (key === "Enter") {
      const clicks = panel.plot.on_click || stage.concealed || find(panel, x, y, 6, (track) => track.on_click);
      pressed = press(panel, x, y, { slack: 6, shift: false });
      if (!pressed.holds && (clicks || !panel.plot.z)) release();
    } else if (key === "n" && !pressed) visitNext();
    else if (key === "+" || key === "-") zoomBy(panel, key === "+" ? 0.8 : 1.25, x, y);
    else if (key === "Escape") focusPlayer(area);
    else return;
    event.preventDefault();
    event.stopPropagation();
    if (key !== "Escape") show();
  });
}
