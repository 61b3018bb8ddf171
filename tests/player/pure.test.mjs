// The player's modules that need no browser, against cases worked by hand.

import assert from "node:assert/strict";
import { test } from "node:test";
import { chained, contour, smoothed } from "../../assets/player/contours.js";
import { rangeOf, stillSuits, ticksOf } from "../../assets/player/ranges.js";
import { aliveAt, at, formatNumber, perItem, stillAt } from "../../assets/player/values.js";
import { NdArray, unpack } from "../../assets/player/wire.js";

const array = (numbers, ...shape) => new NdArray(Float64Array.from(numbers), shape.length ? shape : [numbers.length]);
const frames = (values, more = {}) => ({ kind: "Frames", values, ...more });
const labels = (axis, range, count) => ticksOf(axis, range, count).map(([, label]) => label);

function message(header, numbers) {
  const text = JSON.stringify(header);
  const padded = new TextEncoder().encode(text.padEnd(text.length + (-(text.length + 4) & 7)));
  const parts = [Uint32Array.of(padded.length), padded, Float64Array.from(numbers)];
  return new Blob(parts).arrayBuffer();
}

test("a message brings new arrays, and names those that came before", async () => {
  const scene = { xy: { array: "a" }, edge: { number: "-Infinity" } };
  const first = unpack(await message({ scene, arrays: { a: ["float64", [2, 2], 0] } }, [1, 2, 3, 4]));
  assert.deepEqual([...first.scene.xy.row(1).data, first.scene.edge], [3, 4, -Infinity]);
  assert.equal(unpack(await message({ scene, arrays: {} }, []), first.arrays).scene.xy, first.scene.xy);
});

test("a timeline holds a property's last value, and follows its index", () => {
  const over = (value) => [0, 1, 2, 3].map((frame) => at(value, stillAt(frame)));
  assert.deepEqual(over(frames(["a", "b"])), ["a", "b", "b", "b"]);
  assert.deepEqual(over(frames(["a", "b"], { index: array([1, 1, 0]) })), ["b", "b", "a", "a"]);
});

test("only what glides has values between frames, and a hidden point jumps", () => {
  const [places, moment] = [array([0, NaN, 8, 4], 2, 2), { from: 0, frame: 1, eased: 0.25 }];
  assert.deepEqual([...at(frames(places, { glide: true }), moment).data], [2, 4]);
  assert.deepEqual([...at(frames(places), moment).data], [8, 4]);
});

test("one value serves every item, and an item lives from its birth until its death", () => {
  assert.deepEqual([0, 1].map(perItem(7, stillAt(0))), [7, 7]);
  const track = { born: array([0, 2, 3]), dies: array([2, 9, 9]) };
  assert.deepEqual([0, 1, 2].map(aliveAt(track, stillAt(2))), [false, true, false]);
});

test("numbers keep four digits, and whole parts keep all theirs", () => {
  const written = [-0.123456, 2008.4, 123456.7, 2e-7, NaN].map((value) => formatNumber(value));
  assert.deepEqual(written, ["−0.1235", "2008", "123457", "2e−7", "missing"]);
});

test("an axis holds every frame with room to spare, but a picture exactly", () => {
  const path = { xy: frames(array([0, 5, 100, Infinity], 2, 1, 2)) };
  assert.deepEqual(rangeOf({}, 0, [path]), [-6, 106]);
  assert.deepEqual(rangeOf({}, 1, [{ extent: array([0, 1, 2, 3]) }]), [2, 3]);
  assert.deepEqual(rangeOf({ log: true, range: [10, 1000] }, 0, []), [1, 3]);
});

test("an axis stays only while the new run fits it and fills it", () => {
  const suits = (low, high) => stillSuits([0, 10], [low, high]);
  assert.deepEqual([suits(0.5, 9.5), suits(0, 11), suits(0, 5)], [true, false, false]);
});

test("ticks fall on round numbers, whole ones where asked, and powers of ten", () => {
  assert.deepEqual(labels({}, [-0.1, 1.1], 4), ["0", "0.5", "1"]);
  assert.deepEqual(labels({ whole: true }, [0, 2], 10), ["0", "1", "2"]);
  assert.deepEqual(labels({ log: true }, [-9, -6], 4), ["10⁻⁹", "10⁻⁸", "10⁻⁷", "10⁻⁶"]);
});

test("the contour of a cone is one closed circle, smoothed or not", () => {
  const cone = Float64Array.from({ length: 21 * 21 }, (_, i) => Math.hypot((i % 21) - 10, Math.floor(i / 21) - 10));
  const lines = chained(contour(cone, 21, 21, 6.3, []));
  assert.equal(lines.length, 1);
  for (const line of [lines[0], smoothed(lines[0], () => false)]) {
    assert.deepEqual(line.slice(0, 2), line.slice(-2));
    for (let i = 0; i < line.length; i += 2)
      assert.ok(Math.abs(Math.hypot(line[i] - 10, line[i + 1] - 10) - 6.3) < 0.3);
  }
});
