// Reading the pieces that dashboard/site/pieces.py writes, and making a run's message from them.

import { splitMessage } from "../player/wire.js";

const MOST_BYTES = 300e6; // beyond this, all that was read is forgotten

/** Undo the differences, and put each number's bytes together again. */
function restored(planes, shape, back) {
  if (back) for (let i = back; i < planes.length; i++) planes[i] += planes[i - back];
  const count = shape.reduce((product, length) => product * length, 1);
  const width = planes.length / count;
  if (!(width > 1)) return planes;
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < width; plane++)
    for (let i = 0; i < count; i++) bytes[i * width + plane] = planes[plane * count + i];
  return bytes;
}

export class Runs {
  constructor(read) {
    this.read = read;
    this.pieces = new Map();
    this.bytes = 0;
  }

  /** A promise of a piece's arrays, with those of the pieces that it needs, and its message. */
  load(name) {
    if (this.bytes > MOST_BYTES) Object.assign(this, { pieces: new Map(), bytes: 0 });
    if (!this.pieces.has(name)) {
      this.pieces.set(name, this.unpack(name));
      this.pieces.get(name).catch(() => this.pieces.delete(name));
    }
    return this.pieces.get(name);
  }

  async unpack(name) {
    const buffer = await this.read(name);
    const { header, start } = splitMessage(buffer);
    const others = await Promise.all(header.needs.map((need) => this.load(need)));
    const arrays = new Map(others.flatMap((other) => [...other.arrays]));
    let offset = start;
    for (const [key, type, shape, length, back] of header.arrays) {
      arrays.set(key, { type, shape, bytes: restored(new Uint8Array(buffer, offset, length), shape, back) });
      offset += length;
    }
    this.bytes += buffer.byteLength;
    return { arrays, message: buffer.slice(offset) };
  }

  /** A copy of a run's message that may be changed, and its arrays. */
  async open(name) {
    const { arrays, message } = await this.load(name);
    const { uses, ...header } = splitMessage(message).header;
    return { header, arrays: new Map(uses.map((key) => [key, arrays.get(key)])) };
  }
}

/** A message as a server would send it. The arrays that are `known` are left out. */
export function framed(header, arrays, known = new Map()) {
  const padded = (length) => Math.ceil(length / 8) * 8;
  const sent = [...arrays].filter(([key]) => !known.has(key));
  const places = {};
  let size = 0;
  for (const [key, { type, shape, bytes }] of sent) {
    places[key] = [type, shape, size];
    size += padded(bytes.length);
  }
  const text = new TextEncoder().encode(JSON.stringify({ ...header, arrays: places }));
  const start = padded(text.length + 4);
  const message = new Uint8Array(start + size).fill(32, 4, start);
  new DataView(message.buffer).setUint32(0, start - 4, true);
  message.set(text, 4);
  for (const [key, { bytes }] of sent) message.set(bytes, start + places[key][2]);
  return message.buffer;
}
