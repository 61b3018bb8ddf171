// A WebSocket to the room that mends itself. Each message from the room is the whole of this device's news.

const RETRY_MS = 700;
const SILENCE_MS = 25_000; // the server speaks every 10 s
const REFUSALS = [403, 404];

export class Line {
  /** `told(news)` is called for each change. `lost(shutOut)` says whether trying again can help. */
  constructor(role, { told, lost }) {
    this.address = new URL(`mlscope/class/${role}`, location.href).href.replace(/^http/, "ws");
    this.told = told;
    this.lost = lost;
    this.sent = 0;
    /** @type {any[]} Messages that the room has not yet answered. They are sent again after a cut. */
    this.unheard = [];
    this.listening = new AbortController();
    // A socket that slept with its phone may look open for minutes.
    const wake = () => document.hidden || this.connect();
    document.addEventListener("visibilitychange", wake, { signal: this.listening.signal });
    addEventListener("online", wake, { signal: this.listening.signal });
    this.connect();
  }

  connect() {
    this.drop();
    const socket = new WebSocket(this.address);
    this.socket = socket;
    this.last = "";
    this.expect(SILENCE_MS);
    socket.onopen = () => this.unheard.length && socket.send(this.unheard[0].text());
    socket.onmessage = ({ data }) => this.received(data);
    socket.onclose = async () => {
      this.expect(RETRY_MS * (1 + Math.random()));
      this.lost(false);
      const answer = await fetch("class", { method: "HEAD" }).catch(() => null);
      if (!answer || !REFUSALS.includes(answer.status)) return;
      this.lost(true);
      this.close();
    };
  }

  expect(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), milliseconds);
  }

  received(text) {
    this.expect(SILENCE_MS);
    if (text === this.last) return;
    this.last = text;
    const news = JSON.parse(text);
    const answered = this.unheard[0]?.number === news.heard && this.unheard.shift();
    if (answered && this.unheard.length) this.socket?.send(this.unheard[0].text());
    this.told(news);
    if (answered) answered.resolve(news);
  }

  /** A promise for the news that answers `message`. One message is under way at a time, and `late()` adds to it. */
  send(message, late = () => ({})) {
    return new Promise((resolve) => {
      const number = ++this.sent;
      this.unheard.push({ number, resolve, text: () => JSON.stringify({ ...message, ...late(), number }) });
      if (this.unheard.length === 1 && this.socket?.readyState === WebSocket.OPEN)
        this.socket.send(this.unheard[0].text());
    });
  }

  drop() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  close() {
    this.listening.abort();
    this.drop();
  }
}
