// What anywidget runs for each output. A notebook may store this file with every cell, so it is small: it joins the
// kernel, and asks it for the player itself once a page.

const PIECE_BYTES = 2 ** 21; // Jupyter's server drops a connection that sends more than 10 MB at once

/** One output's line to the kernel. Outputs may share a widget, so each message names its player. */
class Kernel {
  constructor(model, signal) {
    this.model = model;
    this.signal = signal;
    this.player = Math.random();
    this.calls = new Map();
    /** @type {(data: string | ArrayBuffer) => void} */
    this.onmessage = () => {};
    model.on("msg:custom", (message, buffers) => message.player === this.player && this.received(message, buffers));
    signal.addEventListener("abort", () => {
      for (const { reject } of this.calls.values()) reject(signal.reason);
      this.send({ leaving: true });
    });
  }

  /** @param {ArrayBuffer[]} buffers */
  send(message, buffers = []) {
    try {
      this.model.send({ ...message, player: this.player }, undefined, buffers);
    } catch {} // the kernel has gone, which its silence will show
  }

  received({ call, answer, failure, text }, [view] = /** @type {any[]} */ ([])) {
    // Typed arrays need their alignment, which a slice of a larger message lacks.
    const bytes = view?.buffer.slice(view.byteOffset, view.byteOffset + view.byteLength);
    if (!call) return this.onmessage(text ?? bytes);
    if (failure) this.calls.get(call).reject(new Error(failure));
    else this.calls.get(call).resolve({ ...answer, bytes });
    this.calls.delete(call);
  }

  /** Call one of the widget's methods with these `details` and the content of some blobs. */
  async call(method, details = {}, blobs = /** @type {Blob[]} */ ([])) {
    const [call, whole] = [Math.random(), new Blob(blobs)];
    for (let start = 0; start < whole.size; start += PIECE_BYTES)
      this.send({ piece: call }, [await whole.slice(start, start + PIECE_BYTES).arrayBuffer()]);
    this.signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      this.calls.set(call, { resolve, reject });
      this.send({ call, method, details, sizes: blobs.map(({ size }) => size) });
    });
  }
}

async function load(kernel) {
  const { bytes } = await kernel.call("library");
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { scripts, ...rest } = await new Response(unzipped).json();
  const addresses = new Map();
  // A blob cannot import by relative path, so each module is given the addresses of those that it imports.
  const addressOf = (path) => {
    if (!addresses.has(path)) {
      const linked = scripts[path].replace(
        /from "(\.[./\w]+\.js)";$/gm,
        (_, relative) => `from "${addressOf(new URL(relative, `file://${path}`).pathname)}";`,
      );
      addresses.set(path, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
    }
    return addresses.get(path);
  };
  const [{ mount }] = await Promise.all(["/notebook/mount.js", "/plotly.js"].map((path) => import(addressOf(path))));
  return { mount, ...rest };
}

/** The page's one copy of the player. If the output that is fetching it goes away, another takes over. */
async function library(kernel, version) {
  const [page, name] = [/** @type {any} */ (window), `mlscope ${version}`];
  page[name] ??= load(kernel).catch((error) => {
    page[name] = null;
    if (!kernel.signal.aborted) throw error;
  });
  const loaded = await page[name];
  kernel.signal.throwIfAborted();
  return loaded ?? library(kernel, version);
}

export default {
  // This does not wait for the kernel, which may be busy or gone. Until it answers, the saved picture stays on show.
  render({ model, el }) {
    const shown = new AbortController();
    const kernel = new Kernel(model, shown.signal);
    const start = async () => {
      const setup = await kernel.call("setup");
      const { mount, ...assets } = await library(kernel, setup.version);
      mount(el, kernel, setup, assets);
    };
    start().catch((error) => shown.signal.aborted || Promise.reject(error));
    return () => shown.abort();
  },
};
