// Theme colours for drawing. The style sheet holds the values; dashboard/scene/theme.py holds their names.

const NAMES = [
  "ink",
  "muted",
  "faint",
  "paper",
  "accent",
  "grid",
  "contour",
  "training",
  "validation",
  "test",
  "negative",
  "positive",
];

export function readTheme(element) {
  const style = getComputedStyle(element);
  const named = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--ms-${name}`).trim()]));
  const dark = style.colorScheme === "dark";
  const large = element.closest(".ms-lecture") !== null;
  // Okabe-Ito's blue and the pale backdrop are made for white paper.
  if (dark) Object.assign(named, { "#0072b2": "#3794d6", "#9cc3dd": "#2f5673" });
  const colour = (name) => (Object.hasOwn(named, name) ? named[name] : name);
  return {
    dark,
    key: `${dark} ${large}`,
    colour,
    rgb: (name) => channels(colour(name)),
    family: style.fontFamily,
    fontSize: Number.parseFloat(style.getPropertyValue("--ms-small")),
    leastFont: Number.parseFloat(style.getPropertyValue("--ms-least")),
    thickness: large ? 1.7 : 1,
    markerScale: large ? 1.25 : 1,
  };
}

const parsed = new Map();

/** Red, green and blue of any CSS colour. */
export function channels(colour) {
  if (!parsed.has(colour)) {
    const pen = penOf(1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    parsed.set(colour, Array.from(pen.getImageData(0, 0, 1, 1).data.subarray(0, 3)));
  }
  return parsed.get(colour);
}

/** 256 colours along a scale, as packed RGBA. */
export function ramp(scale, theme) {
  const stops = scale.map(theme.rgb);
  return Uint32Array.from({ length: 256 }, (_, level) => {
    const place = (level / 255) * (stops.length - 1);
    const [low, high] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const [red, green, blue] = low.map((channel, i) => channel + (high[i] - channel) * (place % 1));
    return packed(red, green, blue, 255);
  });
}

export const packed = (red, green, blue, alpha) => (alpha << 24) | (blue << 16) | (green << 8) | red;

export const pixelsOf = (theme, size = 1) => Math.max(theme.fontSize * size, Math.min(theme.leastFont, 13 * size));

export const fontOf = (theme, size = 1, bold = false) =>
  `${bold ? 600 : 400} ${pixelsOf(theme, size)}px ${theme.family}`;

const [ruler, widths] = [penOf(1, 1), new Map()];
document.fonts.addEventListener("loadingdone", () => widths.clear());

export function widthOf(text, font) {
  const key = `${font} ${text}`;
  if (widths.size > 20_000) widths.clear();
  if (!widths.has(key)) widths.set(key, Object.assign(ruler, { font }).measureText(text).width);
  return widths.get(key);
}

/** The drawing context of a new off-screen canvas. */
export function penOf(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}
