// The player's side of the conversation, over any channel. It keeps all that is needed to carry on after a cut,
// even with a server that remembers nothing: the states that Undo returns to, and whatever is still unanswered.

import { unpack } from "./wire.js";

const PATIENCE_MS = 400; // how long a drag waits for an answer before it sends the next move anyway

export class Connection {
  /** `handlers.resuming()` may return a promise, for which the interrupted requests then wait. */
  constructor(channel, handlers) {
    this.channel = channel;
    this.handlers = handlers;
    this.sent = 0;
    this.answered = 0;
    this.open = false;
    /** The arrays of the last scene, and of the last frames that followed one. */
    this.known = { scene: new Map(), rest: new Map() };
    const known = { get: (name) => this.known.scene.get(name) ?? this.known.rest.get(name) };
    /** @type {any} The newest move of a drag, held back until the last one is answered. */
    this.waiting = null;
    /** @type {any[]} Requests and errands, in order. */
    this.unanswered = [];
    /** @type {any} The last answered request, if it is a move of a drag that may go on. */
    this.lastMove = null;
    /** @type {any} */
    this.memory = { states: [] };
    this.errands = new Map();
    this.openings = 0;
    channel.connect({
      opened: () => this.resume(),
      received: (data) =>
        this.received(typeof data === "string" ? JSON.parse(data) : unpack(data, /** @type {any} */ (known))),
      lost: (words) => {
        this.open = false;
        handlers.lost(words);
      },
    });
  }

  get settled() {
    return this.answered === this.sent && !this.waiting;
  }

  get undoable() {
    return this.memory.states.length > 1;
  }

  async resume() {
    const opening = ++this.openings;
    if (this.memory.states.length) await this.handlers.resuming();
    if (opening !== this.openings) return;
    // The rest of an interrupted drag starts again from where the drag began.
    if (this.lastMove) this.memory.states.pop();
    const again = [this.lastMove, ...this.unanswered].filter(Boolean);
    Object.assign(this, { open: true, unanswered: [], lastMove: null });
    if (this.memory.states.length) this.channel.send({ ...this.memory, type: "resume", number: ++this.sent });
    for (const message of again) this.send(message);
  }

  received(message) {
    if (message.ticket) {
      this.unanswered = this.unanswered.filter(({ ticket }) => ticket !== message.ticket);
      this.errands.get(message.ticket)?.(message);
      return this.errands.delete(message.ticket);
    }
    if (message.memory) this.remember(message);
    if (message.number) {
      if (message.scene) this.known[message.type ?? "scene"] = message.arrays;
      this.answered = message.number;
      message.latest = this.settled;
      // Asking before drawing lets the server work on the next move while this one is painted.
      if (this.answered === this.sent) this.flush();
    }
    this.handlers.received(message);
  }

  remember({ number, view, lesson, step, memory: { kept, added, stroke, ...rest } }) {
    const states = [...this.memory.states.slice(0, kept), ...added];
    this.memory = { ...this.memory, ...rest, view, lesson, step, states };
    const request = this.unanswered.find((each) => each.number === number);
    if (request) this.lastMove = stroke && request.stroke === stroke ? request : null;
    this.unanswered = this.unanswered.filter((each) => each.ticket || each.number > number);
  }

  /** Ask for a new scene. Of a stream of requests, one is in flight and only the newest waits. */
  request(request, streaming = false) {
    if (this.waiting && this.waiting.stroke !== request.stroke) this.flush();
    const first = !this.waiting;
    this.waiting = request;
    if (!streaming || this.answered === this.sent) this.flush();
    else if (first) this.timer = setTimeout(() => this.flush(), PATIENCE_MS);
  }

  /** Ask for something that is not a scene, such as a file. It is made from the state after every request so far. */
  ask(errand) {
    this.flush();
    return new Promise((resolve, reject) => {
      const ticket = Math.random();
      this.errands.set(ticket, (answer) => (answer.failed ? reject(new Error(answer.message)) : resolve(answer)));
      this.send({ ...errand, ticket });
    });
  }

  flush() {
    clearTimeout(this.timer);
    if (this.waiting) this.send(this.waiting);
    this.waiting = null;
  }

  send(message) {
    const numbered = message.ticket ? message : { ...message, number: ++this.sent };
    this.unanswered.push(numbered);
    if (this.open) this.channel.send(numbered);
  }

  close() {
    clearTimeout(this.timer);
    this.channel.close();
  }
}
