// The notebook's channel: the kernel carries the messages, and whole files too.

const SILENCE_MS = 3000;

export class KernelChannel {
  /** `silent()` is called when the kernel does not answer. A notebook does not tell whether it is busy or gone. */
  constructor(kernel, silent) {
    this.kernel = kernel;
    this.silent = silent;
    this.timer = 0;
  }

  connect({ opened, received }) {
    this.kernel.onmessage = (data) => {
      this.stopWaiting();
      received(data);
    };
    opened();
  }

  send(request) {
    if (!request.ticket) this.timer ||= setTimeout(() => this.ping(), SILENCE_MS);
    this.kernel.send({ request });
  }

  /** A slow model is silent too, but then the kernel still answers calls. */
  ping() {
    const timer = setTimeout(this.silent, SILENCE_MS);
    const stop = () => clearTimeout(timer);
    this.timer = timer;
    this.kernel.call("ping").then(stop, stop);
  }

  stopWaiting() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  async upload(file, newRows = false) {
    return (await this.kernel.call("upload", { name: file.name, new_rows: newRows }, [file])).name;
  }

  async film(form) {
    const milliseconds = Number(form.get("milliseconds"));
    const { bytes } = await this.kernel.call("film", { milliseconds, kind: form.get("kind") }, form.getAll("frame"));
    return new Blob([bytes]);
  }

  close() {
    this.stopWaiting();
    this.kernel.onmessage = () => {};
  }
}
