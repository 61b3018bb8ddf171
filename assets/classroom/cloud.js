// The room's guesses, and the right answer, drawn on a plot.

import { traceMarker } from "../player/points.js";

const [CIRCLE, STAR] = [0, 7];

/** The last vote's guesses are filled. Those of the vote before it are hollow. */
export function drawCloud(pen, rounds, { projection: { toX, toY }, theme }) {
  const [earlier, latest] = [rounds.at(-2) ?? [], rounds.at(-1)];
  const radius = (latest.length > 100 ? 4 : 6) * theme.markerScale;
  pen.setLineDash([]);
  Object.assign(pen, { globalAlpha: 0.8, strokeStyle: theme.colour("ink"), lineWidth: 1.5 });
  for (const [x, y] of earlier) {
    traceMarker(pen, CIRCLE, toX(x), toY(y), radius);
    pen.stroke();
  }
  Object.assign(pen, { globalAlpha: 0.7, fillStyle: theme.colour("accent"), strokeStyle: theme.colour("paper") });
  pen.lineWidth = 1;
  for (const [x, y] of latest) {
    traceMarker(pen, CIRCLE, toX(x), toY(y), radius);
    pen.fill();
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

export function drawOwn(pen, [x, y], { projection: { toX, toY }, theme }) {
  Object.assign(pen, { globalAlpha: 1, fillStyle: theme.colour("accent") });
  traceMarker(pen, STAR, toX(x), toY(y), 9);
  pen.fill();
}

/** `box` is [[left, right], [bottom, top]], where null is an open end. */
export function drawAnswer(pen, box, { projection: { toX, toY }, theme }) {
  const [[left, right], [bottom, top]] = box.map(([low, high]) => [low ?? -Infinity, high ?? Infinity]);
  Object.assign(pen, { globalAlpha: 1, strokeStyle: theme.colour("ink"), lineWidth: 1.6 * theme.thickness });
  pen.setLineDash([6, 4]);
  pen.beginPath();
  pen.rect(toX(left), toY(top), toX(right) - toX(left), toY(bottom) - toY(top));
  pen.stroke();
  pen.setLineDash([]);
}
