// Pictures of the stage for slides: one frame as PNG or SVG, or the frames of a GIF.

import { SvgPen } from "./svg_pen.js";
import { penOf } from "./theme.js";

const MOST_GIF_FRAMES = 120;

/** Write the page's own words where the browser has laid them out, line by line. */
function paintWords(pen, element) {
  const [walker, range] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), document.createRange()];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = /** @type {HTMLElement} */ (node.parentElement);
    if (
      parent.closest(".ms-axes, .ms-aids, .ms-beside, .ms-unzoom") ||
      !parent.checkVisibility({ visibilityProperty: true })
    )
      continue;
    const window = (parent.closest(".ms-grid-area, .ms-panel") ?? element).getBoundingClientRect();
    const { color, fontWeight, fontSize, fontFamily } = getComputedStyle(parent);
    Object.assign(pen, {
      fillStyle: color,
      font: `${fontWeight} ${fontSize} ${fontFamily}`,
      textAlign: "left",
      textBaseline: "middle",
    });
    const lines = new Map();
    for (const word of String(node.textContent).matchAll(/\S+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const { left, right, top, bottom } = range.getClientRects()[0] ?? {};
      if (!(top >= window.top - 4 && bottom <= window.bottom + 4 && right <= window.right + 4)) continue;
      if (!lines.has(top)) lines.set(top, { left, middle: (top + bottom) / 2, words: [] });
      lines.get(top).words.push(word[0]);
    }
    for (const { left, middle, words } of lines.values()) pen.fillText(words.join(" "), left, middle);
  }
}

function paintBox(pen, colour, { left, top, width, height }) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.fill();
}

/** The size of the picture, and a function that paints the stage's present frame with any pen. */
export async function painterOf(stage) {
  const plots = [...stage.panels.values()].filter((panel) => panel.axes && panel.view().projection);
  const axes = await Promise.all(plots.map((panel) => panel.axes.picture()));
  const margin = 12;
  const width = Math.ceil(Math.max(stage.board.element.offsetWidth, stage.metrics.element.offsetWidth) + 2 * margin);
  const { credit } = stage.scene;
  const height = Math.ceil(stage.picture.offsetHeight + stage.captions.offsetHeight + (credit ? 3 : 2) * margin);
  const paint = (pen) => {
    const area = stage.picture.getBoundingClientRect();
    pen.save();
    paintBox(pen, stage.theme.colour("paper"), { left: 0, top: 0, width, height });
    Object.assign(pen, {
      fillStyle: stage.theme.colour("muted"),
      font: `400 12px ${stage.theme.family}`,
      textAlign: "left",
      textBaseline: "middle",
    });
    if (credit) pen.fillText(credit, margin, height - margin);
    pen.translate(margin - area.left, margin - area.top);
    plots.forEach((panel, i) => {
      const [{ left, top }, view] = [panel.area.getBoundingClientRect(), { ...panel.view(), hovered: null }];
      pen.save();
      pen.translate(left, top);
      if (axes[i]) pen.drawImage(axes[i], 0, 0, ...panel.size);
      panel.paintBackdrop(pen, view);
      panel.paintMoving(pen, view);
      pen.restore();
    });
    for (const cell of stage.picture.querySelectorAll(
      "tr:not([hidden]) td.ms-lit, .ms-swatch, .ms-key:not([hidden]) canvas",
    )) {
      const [box, window] = [
        cell.getBoundingClientRect(),
        cell.closest(".ms-grid-area, .ms-panel").getBoundingClientRect(),
      ];
      if (box.top < window.top - 4 || box.bottom > window.bottom + 4) continue;
      if (cell.getContext) pen.drawImage(cell, box.left, box.top, box.width, box.height);
      else paintBox(pen, getComputedStyle(cell).backgroundColor, box);
    }
    paintWords(pen, stage.picture);
    pen.translate(0, area.bottom + 4 - stage.caption.getBoundingClientRect().top);
    paintWords(pen, stage.caption);
    pen.restore();
  };
  const png = (scale) => {
    const pen = penOf(width * scale, height * scale);
    pen.scale(scale, scale);
    paint(pen);
    return new Promise((resolve) => pen.canvas.toBlob(resolve));
  };
  return { width, height, paint, png };
}

export const framePng = async (stage) => (await painterOf(stage)).png(2);

export async function frameSvg(stage) {
  const { width, height, paint } = await painterOf(stage);
  const pen = new SvgPen(width, height);
  paint(pen);
  return pen.toBlob();
}

/** The animation as a form of PNG frames, evenly spread over the timeline, with the time that each lasts. */
export async function animationFrames(stage, onProgress) {
  const [{ timeline }, { png }, form] = [stage, await painterOf(stage), new FormData()];
  // A sweep ends on the current model.
  const [before, last] = [timeline.frame, stage.sweep.key ? stage.scene.focus : timeline.frames - 1];
  const count = Math.min(last + 1, MOST_GIF_FRAMES);
  const stride = last / Math.max(count - 1, 1);
  form.append("milliseconds", String(Math.round((timeline.frameMs * Math.max(stride, 1)) / timeline.speed)));
  stage.sweep.touring = true;
  for (let i = 0; i < count; i++) {
    timeline.seek(Math.round(i * stride));
    form.append("frame", await png(1));
    onProgress(i / count);
  }
  timeline.seek(before);
  stage.sweep.touring = false;
  return form;
}
