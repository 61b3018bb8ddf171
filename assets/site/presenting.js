// A recorded run as the player is given it: its controls, handle and experiments offer just what was recorded.

import { nearest } from "./position.js";

function numbersOf(values, arrays) {
  if (!values.array) return values;
  const { type, bytes } = arrays.get(values.array);
  const Typed = window[`${type[0].toUpperCase()}${type.slice(1)}Array`];
  return Array.from(new Typed(bytes.slice().buffer));
}

function offered(control, position, swept) {
  const { key, widget, options } = control;
  const stops = position.grid.dials.find((dial) => dial.key === key)?.stops;
  if (!stops) return { ...control, options: options.filter(([value]) => position.pictures(key).includes(value)) };
  if (widget !== "slider") return { ...control, options: stops, widget: widget === "switch" ? widget : "choice" };
  const texts = new Set([...stops.map(([text]) => text), ...(swept[key] ?? [])].filter(Boolean));
  return { ...control, widget: "stops", live: true, options: [...texts].sort((a, b) => a - b) };
}

/** Mark where the handle can go. One that can go nowhere does not answer the pointer. */
function markPlaces(scene, arrays, position) {
  const [main] = scene.panels;
  const handle = main.tracks?.find((track) => track.on_drag);
  if (!handle) return;
  const places = position.places.map(({ at }) => at);
  if (places.length < 2) {
    handle.on_drag = main.on_click = null;
    return;
  }
  const name = `places ${places}`;
  const bytes = new Uint8Array(Float64Array.from(places.flat()).buffer);
  arrays.set(name, { type: "float64", shape: [places.length, 2], bytes });
  const { kind, colour, palette } = handle;
  const look = { size: 9, opacity: 0.55, hollow: true, marker: 0 };
  main.tracks.splice(main.tracks.indexOf(handle), 0, {
    kind,
    colour,
    palette,
    name: handle.name,
    xy: { array: name },
    ...look,
  });
  scene.hint = "Drag the pink handle. It snaps to the small rings, where runs were recorded.";
}

/** `exact` says that the run is this position's own, and not another frame of a neighbour's sweep. */
export function dressed(header, arrays, position) {
  const { scene } = header;
  const frames = scene.sweep ? numbersOf(scene.sweep.values, arrays).map((value) => value?.toString()) : [];
  const named = frames.filter(Boolean);
  const [key, asked] = position.swept ?? [];
  const value = key && key === scene.sweep?.key ? named[nearest(named, asked)] : undefined;
  const exact = value === undefined || frames[scene.focus] === value;
  if (!exact) Object.assign(scene, { focus: frames.indexOf(value), notices: [] });
  const controls = header.controls
    .map((control) => offered(control, position, { [scene.sweep?.key]: named }))
    .filter(({ options }) => options.length > 1)
    .map((control) => ({ ...control, more: false, ...(!exact && control.key === key && { value }) }));
  if (scene.guide) {
    const recorded = scene.guide.experiments.filter(({ label }) => label in position.experiments);
    scene.guide.experiments = recorded.map((each) => ({ ...each, changes: { experiment: each.label } }));
  }
  markPlaces(scene, arrays, position);
  return { ...header, controls, exact };
}
