// Every kind of track, and what is done to a list of them.

import { Lines } from "./lines.js";
import { Points } from "./points.js";
import { Raster } from "./rasters.js";
import { Surface } from "./surface.js";
import { Text } from "./text.js";
import { hasArrived, idsOf } from "./values.js";

const FADED = 0.22; // how much is left of a track while another is pointed at
const KINDS = { Points, Lines, Text, Surface, Field: Raster, Regions: Raster, Image: Raster };

export function drawTracks(pen, tracks, view) {
  for (const track of tracks) {
    if (!hasArrived(track, view.moment)) continue;
    pen.save();
    KINDS[track.kind].draw(pen, track, view.bright?.(track) === false ? { ...view, fade: FADED * view.fade } : view);
    pen.restore();
  }
}

export function drawHighlights(pen, tracks, view) {
  const { link, id, track: hoveredTrack } = view.hovered;
  pen.globalAlpha = 1;
  for (const track of tracks) {
    if (track.only_hovered || !(link ? track.link === link : track === hoveredTrack)) continue;
    if (!hasArrived(track, view.moment)) continue;
    const ids = idsOf(track, view.moment);
    KINDS[track.kind].highlight?.(pen, track, view, (item) => ids(item) === id);
  }
}

/** The item under a pixel, among the tracks that `wanted` accepts: points before shapes, and the topmost first. */
export function findItem(tracks, view, x, y, slack, wanted) {
  const candidates = tracks
    .filter((track) => wanted(track) && !track.only_hovered && hasArrived(track, view.moment))
    .reverse();
  for (const track of candidates.sort((a, b) => +(b.kind === "Points") - +(a.kind === "Points"))) {
    const hit = KINDS[track.kind].find?.(track, view, x, y, slack);
    if (hit) return { ...hit, track, link: track.link, id: idsOf(track, view.moment)(hit.item) };
  }
  return null;
}

/** The pixel of everything that can be dragged or clicked, for the keyboard to visit. */
export function activeSpots(tracks, view) {
  const active = tracks.filter((track) => track.on_drag || track.on_click).reverse();
  return active.flatMap((track) => KINDS[track.kind].spots?.(track, view) ?? []);
}
