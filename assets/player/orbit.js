// A 3D panel: an orthographic camera that circles a box, and the box's own walls and labels.

import { clamp } from "./dom.js";
import { ticksOf, toAxis } from "./ranges.js";
import { fontOf } from "./theme.js";

export function orbitProjection(plot, ranges, width, height, [around, above], zoom, theme) {
  const spans = ranges.map(([low, high]) => high - low);
  const longest = Math.max(...spans.map(Math.abs));
  const half = plot.equal ? spans.map((span) => Math.abs(span) / longest) : [1, 1, 0.7];
  const [turn, tilt] = [(around * Math.PI) / 180, (above * Math.PI) / 180];
  const [cos, sin, level, lean] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
  // The scale suits every turn of the box, so turning it does not make it breathe.
  const reach = Math.hypot(half[0], half[1]);
  const room = plot.x.hidden ? 0 : 2.4 * theme.fontSize;
  const scale =
    zoom *
    Math.min(
      (width / 2 - room) / reach,
      (height / 2 - room / 2) / (half[2] * level + reach * Math.max(Math.abs(lean), 0.3)),
    );
  const place = (x, y, z, screen = [0, 0, 0], j = 0) => {
    const away = y * cos - x * sin;
    screen[j] = width / 2 + scale * (x * cos + y * sin);
    screen[j + 1] = height / 2 - room / 4 - scale * (z * level + away * lean);
    screen[j + 2] = away * level - z * lean;
    return screen;
  };
  const inBox = (value, d) => (((value - ranges[d][0]) / spans[d]) * 2 - 1) * half[d];
  const axes = [plot.x, plot.y, plot.z];
  return {
    box: { left: 0, top: 0, width, height },
    deep: true,
    project({ data }) {
      const screen = new Float32Array(data.length);
      const unit = (i, d) => inBox(toAxis(axes[d], data[i + d]), d);
      for (let i = 0; i < data.length; i += 3)
        place(unit(i, 0), unit(i, 1), unit(i, 2), /** @type {any} */ (screen), i);
      return screen;
    },
    drawBox(pen) {
      if (plot.x.hidden) return;
      const far = [sin > 0 ? -half[0] : half[0], cos > 0 ? half[1] : -half[1], lean >= 0 ? -half[2] : half[2]];
      const spot = (corner, d, value) => place(.../** @type {[number, number, number]} */ (corner.with(d, value)));
      const ticks = axes.map((axis, d) =>
        ticksOf(axis, ranges[d], Math.max(2.5, (scale * half[d]) / (2.2 * theme.fontSize))),
      );
      Object.assign(pen, { strokeStyle: theme.colour("faint"), lineWidth: 0.7, globalAlpha: 0.7 });
      pen.beginPath();
      for (const d of [0, 1, 2]) {
        for (const value of [-half[d], half[d], ...ticks[d].map(([tick]) => inBox(tick, d))]) {
          for (const across of [(d + 1) % 3, (d + 2) % 3]) {
            const [from, to] = [spot(far, d, value), spot(far.with(across, -far[across]), d, value)];
            pen.moveTo(from[0], from[1]);
            pen.lineTo(to[0], to[1]);
          }
        }
      }
      pen.stroke();
      const sides = [far.with(0, -far[0]), far.with(1, -far[1])];
      const leftmost = spot(sides[0], 2, 0)[0] < spot(sides[1], 2, 0)[0] ? sides[0] : sides[1];
      Object.assign(pen, { globalAlpha: 1, font: fontOf(theme), textAlign: "center", textBaseline: "middle" });
      [sides[1], sides[0], leftmost].forEach((edge, d) => {
        const [from, to] = [spot(edge, d, -half[d]), spot(edge, d, half[d])];
        labelEdge(
          pen,
          theme,
          [width, height],
          from,
          to,
          place(0, 0, 0),
          axes[d].title,
          ticks[d].map(([tick, label]) => [spot(edge, d, inBox(tick, d)), label]),
        );
      });
    },
  };
}

function labelEdge(pen, theme, size, from, to, centre, title, ticks) {
  const em = theme.fontSize;
  if (Math.hypot(to[0] - from[0], to[1] - from[1]) < 3 * em) return;
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const upright = Math.abs(to[0] - from[0]) < 1;
  const angle = upright ? -Math.PI / 2 : Math.atan((to[1] - from[1]) / (to[0] - from[0]));
  let out = [-Math.sin(angle), Math.cos(angle)];
  if (out[0] * (middle[0] - centre[0]) + out[1] * (middle[1] - centre[1]) < 0) out = out.map((part) => -part);
  const halfLabel = Math.max(0, ...ticks.map(([, label]) => pen.measureText(label).width)) / 2;
  const gap = 3 + Math.abs(out[0]) * halfLabel + Math.abs(out[1]) * em * 0.6;
  // The title slides inwards rather than leave the panel, and the numbers that it then meets make way.
  const halfTitle = pen.measureText(title).width / 2;
  const reach = [Math.cos(angle), Math.sin(angle)].map((part) => Math.abs(part) * halfTitle + em * 0.5);
  const spot = (d) => clamp(middle[d] + out[d] * (2 * gap + em * 0.45), reach[d], size[d] - reach[d]);
  const clear = (x, y) => Math.abs((x - spot(0)) * out[0] + (y - spot(1)) * out[1]) > gap + em * 0.2;
  pen.fillStyle = theme.colour("muted");
  for (const [[x, y], label] of ticks) {
    const [u, v] = [x + out[0] * gap, y + out[1] * gap];
    if (!title || clear(u, v)) pen.fillText(label, u, v);
  }
  pen.fillStyle = theme.colour("ink");
  pen.save();
  pen.translate(spot(0), spot(1));
  pen.rotate(angle);
  pen.fillText(title, 0, 0);
  pen.restore();
}
