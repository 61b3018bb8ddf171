// Reading the messages that dashboard/scene/packing.py writes.

const TYPES = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export class NdArray {
  constructor(data, shape, name = "") {
    this.data = data;
    this.shape = shape;
    this.name = name;
    this.length = shape[0];
    this.rows = new Map();
  }

  /** One step along the first axis. The same row is always the same object, so drawings of it can be cached. */
  row(index) {
    if (this.shape.length === 1) return this.data[index];
    if (!this.rows.has(index)) {
      const size = this.data.length / this.length;
      this.rows.set(index, new NdArray(this.data.subarray(index * size, (index + 1) * size), this.shape.slice(1)));
    }
    return this.rows.get(index);
  }

  toJSON() {
    return this.name;
  }
}

/** Split a message into its JSON header and the bytes after it. */
export function splitMessage(buffer) {
  const start = 4 + new DataView(buffer).getUint32(0, true);
  return { header: JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, start - 4))), start };
}

/**
 * The message with its scene's arrays in place. `known` holds the arrays that came before.
 * `held` lists the pictures that have only some of their frames so far.
 */
export function unpack(buffer, known = new Map()) {
  const { header, start } = splitMessage(buffer);
  if (!header.scene) return { ...header, bytes: new Uint8Array(buffer, start) };
  const arrays = new Map();
  const array = (name) => {
    if (!header.arrays[name]) return known.get(name);
    const [type, shape, offset] = header.arrays[name];
    const size = shape.reduce((product, length) => product * length, 1);
    return new NdArray(new TYPES[type](buffer, start + offset, size), shape, name);
  };
  const held = [];
  const revive = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(revive);
    if (value.number) return Number(value.number);
    if (value.array) {
      if (!arrays.has(value.array)) arrays.set(value.array, array(value.array));
      return arrays.get(value.array);
    }
    for (const key in value) value[key] = revive(value[key]);
    if (value.kind === "Frames" && "held" in value) held[value.held] = value;
    return value;
  };
  return { ...header, scene: revive(header.scene), arrays, held };
}
