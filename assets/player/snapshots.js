// Pictures of the stage for slides: one frame as PNG or SVG, or the frames of a GIF or a video.

import { SvgPen } from "./svg_pen.js";
import { penOf } from "./theme.js";

const MOST_FRAMES = 120;
const UNPAINTED = ".ms-axes, .ms-aids, .ms-beside, .ms-unzoom, details:not([open]) > :not(summary)";
const MARGIN = 12;
const TITLE = { size: 28, room: 46 };
const SLIDE_AREA = 960 * 540; // every size is laid out in this many pixels, so that its type can be read from afar

/** Write the page's own words where the browser has laid them out, line by line. */
function paintWords(pen, element) {
  const [walker, range] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), document.createRange()];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = /** @type {HTMLElement} */ (node.parentElement);
    const { color, fontWeight, fontSize, fontFamily, visibility } = getComputedStyle(parent);
    if (parent.closest(UNPAINTED) || visibility !== "visible" || !parent.getClientRects().length) continue;
    const window = (parent.closest(".ms-grid-area, .ms-panel") ?? element).getBoundingClientRect();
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

/** The room that the picture does not have: above it for a title, and below it for the caption and a credit. */
function around(stage, { title = "", panel = "" }) {
  const below = (panel ? 0 : stage.captions.offsetHeight) + (stage.scene.credit ? 2 : 1) * MARGIN;
  return { above: MARGIN + (title ? TITLE.room : 0), below };
}

/**
 * Do `work` while the stage is laid out as `slide` asks: {panel, size, title}, all optional. A size is in pixels.
 * `work` is given the slide with its `scale`: how many of those pixels one of the page's makes.
 */
export async function asSlide(stage, slide, work) {
  const { board, picture, captions, element } = stage;
  const [enlarged, scale] = [board.enlarged, slide.size && Math.sqrt((slide.size[0] * slide.size[1]) / SLIDE_AREA)];
  element.dataset.slide = slide.panel ? "panel" : "stage";
  board.enlarged = slide.panel || enlarged;
  if (scale) {
    element.dataset.sized = "true";
    picture.style.width = captions.style.width = `${slide.size[0] / scale - 2 * MARGIN}px`;
    const { above, below } = around(stage, slide);
    picture.style.flex = `0 0 ${slide.size[1] / scale - above - below}px`;
  }
  try {
    stage.refresh();
    return await work({ ...slide, scale });
  } finally {
    picture.style.width = picture.style.flex = captions.style.width = "";
    for (const name of ["slide", "sized"]) delete element.dataset[name];
    board.enlarge(enlarged);
  }
}

function paintTitle(pen, title, room, theme) {
  const font = (size) => `600 ${size}px ${theme.family}`;
  const natural = Object.assign(penOf(1, 1), { font: font(TITLE.size) }).measureText(title).width;
  Object.assign(pen, { fillStyle: theme.colour("ink"), font: font(TITLE.size * Math.min(room / natural, 1)) });
  pen.fillText(title, MARGIN, MARGIN + TITLE.room * 0.4);
}

/** The size of the picture, and a function that paints the stage's present frame with any pen. */
export async function painterOf(stage, slide = /** @type {any} */ ({})) {
  const plots = [...stage.panels.values()].filter((panel) => panel.axes && panel.view().projection);
  const axes = await Promise.all(plots.map((panel) => panel.axes.picture()));
  const [{ credit }, { above, below }] = [stage.scene, around(stage, slide)];
  const [width, height] = slide.size?.map((length) => length / slide.scale) ?? [
    Math.ceil(Math.max(stage.board.element.offsetWidth, stage.metrics.element.offsetWidth) + 2 * MARGIN),
    Math.ceil(above + stage.picture.offsetHeight + below),
  ];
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
    if (credit) pen.fillText(credit, MARGIN, height - MARGIN);
    if (slide.title) paintTitle(pen, slide.title, width - 2 * MARGIN, stage.theme);
    pen.translate(MARGIN - area.left, above - area.top);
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
    if (!slide.panel) paintWords(pen, stage.caption);
    pen.restore();
  };
  const png = (scale) => {
    const pen = penOf(Math.round(width * scale), Math.round(height * scale));
    pen.scale(scale, scale);
    paint(pen);
    return new Promise((resolve) => pen.canvas.toBlob(resolve));
  };
  return { width, height, paint, png };
}

export const framePng = async (stage, slide) => (await painterOf(stage, slide)).png(slide.scale || 2);

export async function frameSvg(stage, slide) {
  const { width, height, paint } = await painterOf(stage, slide);
  const [across, down] = slide.size ?? [width, height];
  const pen = new SvgPen(across, down);
  if (slide.scale) pen.scale(slide.scale, slide.scale);
  paint(pen);
  return pen.toBlob();
}

/** The animation as a form of PNG frames, evenly spread over the timeline, with the time that each lasts. */
export async function animationFrames(stage, slide, onProgress) {
  const [{ timeline }, { png }, form] = [stage, await painterOf(stage, slide), new FormData()];
  // A sweep ends on the current model.
  const [before, last] = [timeline.frame, stage.sweep.key ? stage.scene.focus : timeline.frames - 1];
  const count = Math.min(last + 1, MOST_FRAMES);
  const stride = last / Math.max(count - 1, 1);
  form.append("milliseconds", String(Math.round((timeline.frameMs * Math.max(stride, 1)) / timeline.speed)));
  stage.sweep.touring = true;
  for (let i = 0; i < count; i++) {
    timeline.seek(Math.round(i * stride));
    form.append("frame", await png(slide.scale || 1));
    onProgress(i / count);
  }
  timeline.seek(before);
  stage.sweep.touring = false;
  return form;
}
