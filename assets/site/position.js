// A place among the recorded runs: one grid, and a stop on each of its dials. dashboard/site/grids.py lists the grids.

/** The place of the value that is nearest to a typed or dragged one. */
export function nearest(texts, text) {
  if (texts.includes(text)) return texts.indexOf(text);
  const wanted = Number(String(text).replace(",", ".").replace("−", "-"));
  const gaps = texts.map((each) => Math.abs(Number(each) - wanted));
  return gaps.indexOf(Math.min(...gaps));
}

export class Position {
  /** `swept` is the [key, value] that the timeline rests on, if no run was recorded for it. */
  constructor(grids, place, stops = grids[place].dials.map(() => 0), swept = /** @type {any} */ (null)) {
    this.grids = grids;
    this.place = place;
    this.grid = grids[place];
    this.stops = stops;
    this.swept = swept;
  }

  get cell() {
    return this.grid.dials.reduce((cell, { stops }, dial) => cell * stops.length + this.stops[dial], 0);
  }

  get run() {
    return this.grid.runs[this.cell];
  }

  /** The experiments that were recorded for this picture: the place of each one's grid, by its label. */
  get experiments() {
    const { picture } = this.grid;
    const same = (grid) => !grid.tried && JSON.stringify(grid.picture) === JSON.stringify(picture);
    return (this.grids.find(same) ?? this.grids.find((grid) => this.isTriedIn(grid)))?.experiments ?? {};
  }

  isTriedIn({ experiments }) {
    return Object.values(experiments).includes(this.place);
  }

  /** What an address needs to come back here. */
  get texts() {
    const { picture, dials, tried } = this.grid;
    const parent = tried && this.grids.find((grid) => this.isTriedIn(grid));
    const label = parent && Object.keys(parent.experiments).find((each) => parent.experiments[each] === this.place);
    const turned = dials.flatMap(({ key, stops }, dial) =>
      this.stops[dial] ? [[key, stops[this.stops[dial]][0]]] : [],
    );
    const chosen = parent ? { ...parent.picture, experiment: label } : this.place ? picture : {};
    return { ...chosen, ...Object.fromEntries([...turned, ...(this.swept ? [this.swept] : [])]) };
  }

  turned(dial, stop) {
    return new Position(this.grids, this.place, this.stops.with(dial, stop), this.swept);
  }

  /** The same position at each stop of one dial. */
  along(dial) {
    return this.grid.dials[dial]?.stops.map((_, stop) => this.turned(dial, stop)) ?? [];
  }

  /** The values of a setting such as `show` for which there is a picture. */
  pictures(key) {
    return this.grids.filter(({ tried }) => !tried).map(({ picture }) => picture[key]);
  }

  /** `sweep` is the key of the setting that the timeline runs through, if any. */
  changed({ experiment, ...changes }, sweep = "") {
    /** @type {Position} */ let position = this;
    for (const [key, text] of Object.entries(changes)) position = position.withPicture(key, text);
    if (experiment in position.experiments) position = new Position(this.grids, position.experiments[experiment]);
    for (const [key, text] of Object.entries(changes)) {
      const dial = position.grid.dials.findIndex((each) => each.key === key);
      const texts = position.grid.dials[dial]?.stops.map(([each]) => each) ?? [];
      const stop = text === null ? 0 : nearest(texts, text);
      if (dial >= 0 && stop >= 0) position = position.turned(dial, stop);
      if (key !== sweep && key !== position.swept?.[0]) continue;
      const swept = text === null || texts.includes(text) ? null : [key, text];
      position = new Position(this.grids, position.place, position.stops, swept);
    }
    return position;
  }

  withPicture(key, text) {
    const { picture } = this.grid;
    if (!(key in picture) || picture[key] === text) return this;
    const likeness = (grid) =>
      grid.tried || grid.picture[key] !== text
        ? -1
        : Object.keys(picture).filter((k) => grid.picture[k] === picture[k]).length;
    const scores = this.grids.map(likeness);
    return Math.max(...scores) < 0 ? this : new Position(this.grids, scores.indexOf(Math.max(...scores)));
  }

  /** Where the main handle can go, and the position that each place stands for. */
  get places() {
    const { dials, handle, places } = this.grid;
    const others = this.along(dials.findIndex(({ key }) => key === handle));
    return others.map((position) => ({ position, at: places[position.cell] })).filter(({ at }) => at);
  }

  draggedTo(x, y) {
    const { places } = this;
    const gaps = places.map(({ at }) =>
      Math.hypot(
        ...[x, y].map((to, d) => {
          const all = places.map((place) => place.at[d]);
          return (at[d] - to) / (Math.max(...all) - Math.min(...all) || Infinity) / (d && this.onCurve ? Infinity : 1);
        }),
      ),
    );
    const { stops = this.stops } = places[gaps.indexOf(Math.min(...gaps))]?.position ?? {};
    return new Position(this.grids, this.place, stops, this.swept?.[0] === this.grid.handle ? null : this.swept);
  }

  /** A handle that one number places, such as a start on a curve, follows the pointer's x alone. */
  get onCurve() {
    const { dials, handle } = this.grid;
    return dials.find(({ key }) => key === handle).stops.every(([text]) => !/[,;]/.test(text));
  }

  /** The runs that one move of one control leads to. */
  get neighbours() {
    return this.grid.dials.flatMap(({ stops }, dial) => {
      const order = stops.map((_, stop) => stop).sort((a, b) => Number(stops[a][0]) - Number(stops[b][0]) || 0);
      const here = order.indexOf(this.stops[dial]);
      return [order[here - 1], order[here + 1]]
        .filter((stop) => stop != null)
        .map((stop) => this.turned(dial, stop).run);
    });
  }
}
