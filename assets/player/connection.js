// The live line to the server. Requests go up as JSON; scenes, progress and files come down.

import { unpack } from "./wire.js";

const RETRY_MS = 700;
const PATIENCE_MS = 400; // how long a drag waits for an answer before it sends the next move anyway

export class Connection {
  /** `opened()` is called on every new connection; `received(message)` for everything that arrives. */
  constructor(token, { opened, asking, received, lost }) {
    this.token = token;
    this.handlers = { opened, asking, received, lost };
    this.sent = 0;
    this.answered = 0;
    /** @type {any} The newest move of a drag, held back until the last one is answered. */
    this.waiting = null;
    this.connect();
  }

  connect() {
    if (this.closed) return;
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/mlscope/live`);
    let known = new Map();
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(this.token);
      this.handlers.opened();
    };
    socket.onmessage = ({ data }) => {
      const message = typeof data === "string" ? JSON.parse(data) : unpack(data, known);
      if (message.scene) known = message.arrays;
      if (message.number) {
        this.answered = message.number;
        message.latest = message.number === this.sent && !this.waiting;
        // Asking before drawing lets the server work on the next move while this one is painted.
        if (this.answered === this.sent) this.flush();
      }
      this.handlers.received(message);
    };
    socket.onclose = () => {
      if (this.closed || this.socket !== socket) return;
      this.handlers.lost();
      setTimeout(() => this.socket === socket && this.connect(), RETRY_MS);
    };
  }

  /** A Streamlit session that has been replaced, say after a long sleep, comes with a new token. */
  useToken(token) {
    if (token === this.token) return;
    const old = this.socket;
    this.token = token;
    this.connect();
    old?.close();
  }

  /** Ask for a new scene. Of a stream of requests, one is in flight and only the newest waits. */
  request(request, streaming = false) {
    if (this.waiting && this.waiting.stroke !== request.stroke) this.flush();
    this.handlers.asking();
    const first = !this.waiting;
    this.waiting = request;
    if (!streaming || this.answered === this.sent) this.flush();
    else if (first) this.timer = setTimeout(() => this.flush(), PATIENCE_MS);
  }

  flush() {
    clearTimeout(this.timer);
    if (this.waiting) this.tell({ ...this.waiting, number: ++this.sent });
    this.waiting = null;
  }

  tell(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  async post(path, body) {
    const response = await fetch(`/mlscope/${path}`, { method: "POST", body, headers: { "X-Workspace": this.token } });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  close() {
    this.closed = true;
    this.socket?.close();
  }
}
