// The Plotly figure under a 2D panel: its axes and grid. Only this module talks to Plotly.

import { fontOf } from "./theme.js";

const plotly = () => /** @type {any} */ (window).Plotly;

/** Plotly reads tags and entities in its labels, so every label passes through here. */
const escaped = (text) => text.replace(/[&<>$%]/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll("\n", "<br>");

function axisLayout(axis, range, ticks, theme) {
  return {
    type: axis.log ? "log" : "linear",
    range: [...range],
    visible: !axis.hidden,
    tickvals: ticks.map(([place]) => (axis.log ? 10 ** place : place)),
    ticktext: ticks.map(([, label]) => escaped(label)),
    tickangle: 0,
    ticklabelstandoff: 3,
    ticklabeloverflow: "allow",
    tickfont: { color: theme.colour("muted") },
    automargin: false,
    zeroline: false,
    showgrid: !axis.ticks,
    gridcolor: theme.colour("grid"),
    showline: true,
    linecolor: theme.colour("faint"),
  };
}

/** The titles go on the canvas: to place one, Plotly measures every tick, which doubles the time of a redraw. */
export function writeTitles(pen, { titles }, theme) {
  const style = { font: fontOf(theme), fillStyle: theme.colour("ink"), textAlign: "center", textBaseline: "middle" };
  for (const { lines, x, y, angle } of titles) {
    pen.save();
    Object.assign(pen, { ...style, globalAlpha: 1 });
    pen.translate(x, y);
    pen.rotate(angle);
    for (const [row, line] of lines.entries())
      pen.fillText(line, 0, (row - (lines.length - 1) / 2) * 1.3 * theme.fontSize);
    pen.restore();
  }
}

export class Axes {
  constructor(element) {
    this.element = element;
    this.drawn = "";
  }

  /** Redraw only if something changed: most new results move the tracks and leave the axes alone. */
  draw(plot, { box, ranges, ticks }, width, height, theme) {
    if (plot.x.hidden && plot.y.hidden) return this.clear();
    const layout = {
      width,
      height,
      margin: {
        l: box.left,
        t: box.top,
        r: width - box.left - box.width,
        b: height - box.top - box.height,
        autoexpand: false,
      },
      xaxis: axisLayout(plot.x, ranges[0], ticks[0], theme),
      yaxis: axisLayout(plot.y, ranges[1], ticks[1], theme),
      font: { family: theme.family, size: theme.fontSize },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
    };
    const wanted = JSON.stringify(layout);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    plotly().react(this.element, [], layout, { staticPlot: true, showSendToCloud: false });
  }

  clear() {
    if (this.drawn) plotly().purge(this.element);
    this.drawn = "";
  }

  /** The axes as an SVG image, for exports. */
  async picture() {
    if (!this.drawn) return null;
    const address = await plotly().toImage(this.element, { format: "svg" });
    const svg = new DOMParser().parseFromString(
      decodeURIComponent(address.slice(address.indexOf(",") + 1)),
      "image/svg+xml",
    );
    // An image cannot use the page's font. In a wider one a long label would run off the edge, so each keeps its width.
    const shown = Array.from(this.element.querySelectorAll("text"));
    for (const label of svg.querySelectorAll("text")) {
      const width = shown.find(({ textContent }) => textContent === label.textContent)?.getComputedTextLength();
      if (!width) continue;
      label.setAttribute("textLength", width);
      label.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    return image;
  }
}
