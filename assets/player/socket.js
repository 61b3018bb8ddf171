// The dashboard's channel: a WebSocket for messages, and plain requests for whole files.

const RETRY_MS = 500;
const ATTEMPTS = 8;
const NOT_CONNECTED = 409;
const LOST = "The connection to mlscope is lost. Trying again…";
const SHUT_OUT = "The class has a new join code. Open the link, or scan the code, on show.";

export class SocketChannel {
  constructor(token) {
    this.token = token;
    /** @type {any} */ this.handlers = null;
  }

  /** `opened()` is called on every new connection, `received(data)` for all that arrives, and `lost(words)`. */
  connect(handlers) {
    if (this.closed) return;
    const socket = new WebSocket(new URL("mlscope/live", location.href).href.replace(/^http/, "ws"));
    Object.assign(this, { handlers });
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(this.token);
      handlers.opened();
    };
    socket.onmessage = ({ data }) => this.socket === socket && handlers.received(data);
    socket.onclose = async () => {
      if (this.closed || this.socket !== socket) return;
      handlers.lost(this.shutOut ? SHUT_OUT : LOST);
      setTimeout(() => this.socket === socket && this.connect(handlers), RETRY_MS);
      this.shutOut = (await fetch("_stcore/health").catch(() => null))?.status === 403;
    };
  }

  /** A Streamlit session that has been replaced, after a restart or a long sleep, comes with a new token. */
  useToken(token) {
    if (token === this.token) return;
    const old = this.socket;
    this.token = token;
    this.handlers.lost(LOST);
    this.connect(this.handlers);
    old?.close();
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** Put a file in the workspace, as its data or as rows to predict. The promise is for the name that it has there. */
  async upload(file, newRows = false) {
    const response = await this.post(`upload?name=${encodeURIComponent(file.name)}&new_rows=${newRows}`, file);
    return (await response.json()).name;
  }

  /** Join a form of PNG frames into a GIF. */
  async film(frames) {
    return (await this.post("film", frames)).blob();
  }

  async post(path, body) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const request = { method: "POST", body, headers: { "X-Workspace": this.token } };
      const response = await fetch(`mlscope/${path}`, request).catch(() => null);
      if (response?.ok) return response;
      if (response && response.status !== NOT_CONNECTED) throw new Error(await response.text());
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    throw new Error(`The connection to mlscope was cut, so ${body.name ?? "the animation"} did not arrive. Try again.`);
  }

  close() {
    this.closed = true;
    this.socket?.close();
  }
}
