// Marching squares: where a grid of numbers crosses a level.

/** Append x0, y0, x1, y1 of each piece of the contour to `pieces`, in cells from the first cell's centre. */
export function contour(values, rows, columns, level, pieces) {
  const crossing = (a, b) => (level - a) / (b - a);
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0, i = row * columns; column < columns - 1; column++, i++) {
      const a = values[i];
      const b = values[i + 1];
      const c = values[i + columns + 1];
      const d = values[i + columns];
      const above = a > level;
      if ((b > level === above && c > level === above && d > level === above) || !Number.isFinite(a + b + c + d))
        continue;
      if (a > level !== b > level) pieces.push(column + crossing(a, b), row);
      if (b > level !== c > level) pieces.push(column + 1, row + crossing(b, c));
      if (d > level !== c > level) pieces.push(column + crossing(d, c), row + 1);
      if (a > level !== d > level) pieces.push(column, row + crossing(a, d));
    }
  }
  return pieces;
}

/** Chain pieces that share an end into polylines, so that dashes run along them. */
export function chained(pieces) {
  const ends = new Map();
  const key = (end) => pieces[2 * end] * 4099.123 + pieces[2 * end + 1];
  const partner = new Int32Array(pieces.length / 2).fill(-1);
  for (let end = 0; end < partner.length; end++) {
    const other = ends.get(key(end));
    if (other === undefined || other === (end ^ 1)) ends.set(key(end), end);
    else {
      [partner[end], partner[other]] = [other, end];
      ends.delete(key(end));
    }
  }
  const [used, lines] = [new Uint8Array(partner.length / 2), /** @type {number[][]} */ ([])];
  for (const first of [...ends.values(), ...partner.keys()]) {
    if (used[first >> 1]) continue;
    const line = [pieces[2 * first], pieces[2 * first + 1]];
    for (let end = first; end >= 0 && !used[end >> 1]; end = partner[end ^ 1]) {
      used[end >> 1] = 1;
      line.push(pieces[2 * (end ^ 1)], pieces[2 * (end ^ 1) + 1]);
    }
    lines.push(line);
  }
  return lines;
}

/** A line without the steps that the cells put in it. No vertex moves by more than half a cell, and `pinned` ones stay. */
export function smoothed(line, pinned) {
  const n = line.length;
  const closed = line[0] === line[n - 2] && line[1] === line[n - 1];
  const held = line.map((_, i) => pinned(line[i & ~1], line[i | 1]));
  let now = line;
  for (let pass = 0; pass < 6; pass++) {
    const before = now;
    now = before.map((value, i) => {
      if (held[i] || (!closed && (i < 2 || i >= n - 2))) return value;
      const mean = (before[i < 2 ? n - 4 + i : i - 2] + 2 * value + before[i >= n - 2 ? i - n + 4 : i + 2]) / 4;
      return Math.min(Math.max(mean, line[i] - 0.5), line[i] + 0.5);
    });
  }
  return n > 24 ? now : line; // a small island would shrink to nothing
}
