// What the items of a track look like at one moment. `view` is {moment, theme, projection, hovered, fade, bright, labels}.

import { aliveAt, at, idsOf, perItem } from "./values.js";

const DARKEST_DOT = 80;

/** Each item's opacity; 0 for one that is not to be drawn. */
export function opacities(track, view) {
  const [opacity, alive, id] = [
    perItem(track.opacity, view.moment),
    aliveAt(track, view.moment),
    idsOf(track, view.moment),
  ];
  const wanted = (item) => !track.only_hovered || (view.hovered?.link === track.link && view.hovered?.id === id(item));
  return (item) => (alive(item) && wanted(item) ? Math.min(opacity(item), 1) * view.fade : 0);
}

function chooser(track, view, convert, direct) {
  if (track.rgb != null) {
    const { data } = at(track.rgb, view.moment);
    // A small dot that is nearly black would be lost on a dark page.
    const least = view.theme.dark && track.kind === "Points" ? DARKEST_DOT : 0;
    return (item) => {
      const i = data.length > 3 ? 3 * item : 0;
      const lift = Math.max(least - Math.max(data[i], data[i + 1], data[i + 2]), 0);
      return direct(data[i] + lift, data[i + 1] + lift, data[i + 2] + lift);
    };
  }
  const own = convert(track.group == null ? track.colour : "muted");
  if (track.group == null) return (_item) => own;
  const [group, palette] = [perItem(track.group, view.moment), track.palette.map(convert)];
  return (item) => palette[group(item) % palette.length] ?? own;
}

/** Each item's colour for CSS. */
export const colours = (track, view) =>
  chooser(track, view, view.theme.colour, (red, green, blue) => `rgb(${red | 0},${green | 0},${blue | 0})`);

/** Each item's colour as red, green and blue. */
export const channelsOf = (track, view) =>
  chooser(track, view, view.theme.rgb, (red, green, blue) => [red, green, blue]);

const DASHES = { solid: [], dash: [3.5, 2.8], dot: [0.1, 2.2], dashdot: [4, 2.4, 0.1, 2.4] };

export function setStroke(pen, colour, width, dash = "solid") {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(DASHES[dash].map((length) => length * Math.max(width, 1.5)));
}
