// The presenter's panel. The room is the truth: buttons and the clicker send it orders, and the screen follows its news.

import { button, el, fill, setText } from "../player/dom.js";
import { steerDialogs } from "./clicker.js";
import { agreed, openInvitation, openMenu, spelledCode } from "./dialogs.js";
import { Line } from "./line.js";
import { hasExhibit, Projector } from "./projector.js";

const PRESENTING = "mlscope-presenting"; // of this tab alone, so that a second one can look ahead
const TABLE = "class.csv";
const TABLE_VIEWS = [
  "optimization/line",
  "classification/boundary",
  "clustering/points",
  "estimation/fit",
  "dimensionality/pca",
];

export class Presenter {
  constructor(host) {
    this.host = host;
    /** @type {any} */ this.line = null;
    /** @type {any} */ this.news = null;
    /** @type {any} The lesson's step that was last put to the room, and its poll. */ this.step = null;
    this.agreedTo = new Set();
    this.screen = new Projector(host, (answer) => this.reveal(answer));
    this.present = button(".offer.present", "Present", () => this.start(true));
    this.join = button(".quiet.join", "", () => this.invite(), { title: "Show the QR code" });
    this.count = el("span.answered", { role: "status", "data-testid": "answered" });
    this.trouble = el("span.mishap", { role: "alert" });
    this.buttons = el(".row");
    const parts = [this.join, this.count, this.trouble, this.buttons];
    this.panel = el("section.class", { "data-testid": "class", "aria-label": "Class" }, parts);
    const href = new URL("presenter.css", import.meta.url);
    host.element.append(el("link", { rel: "stylesheet", href, onload: () => host.stage.refresh() }));
    host.lecture.before(this.present);
    host.onClicker = (by) => this.click(by);
    steerDialogs(host, () => this.news && openMenu(this));
    if (host.lesson) host.lesson.onDraw = () => queueMicrotask(() => this.follow());
    host.listening.signal.addEventListener("abort", () => {
      this.line?.close();
      this.screen.stage.dispose();
    });
    if (sessionStorage.getItem(PRESENTING) && host.element.isConnected) this.start(false);
  }

  async start(pressed) {
    sessionStorage.setItem(PRESENTING, "true");
    this.present.hidden = true;
    this.host.main.parentElement.append(this.panel);
    const told = (news) => {
      this.news = news;
      this.invited?.(news);
      this.follow();
    };
    const lost = (shutOut) =>
      setText(this.count, shutOut ? "This browser is no longer the presenter." : "Reconnecting…");
    this.line = new Line("presenter", { told, lost });
    if (!pressed) return;
    this.host.setLecture(true);
    await this.order({ type: "call" });
    this.invite();
  }

  async stop(type) {
    await this.order({ type });
    sessionStorage.removeItem(PRESENTING);
    this.line.close();
    Object.assign(this, { line: null, news: null, step: null });
    this.screen.show(null);
    this.panel.remove();
    this.present.hidden = false;
  }

  invite() {
    this.invited = openInvitation(this.host.element, this.news);
    this.invited(this.news);
  }

  /** Send an order, with what this tab is showing. The promise is for the reason why it failed, if it did. */
  async order(order) {
    const { state, lesson, channel, element } = this.host;
    const showing = { view: state.view, texts: state.texts, lesson: lesson?.place, step: lesson?.at };
    const send = (consent) => this.line.send({ ...showing, ...order, consent }, () => ({ token: channel.token }));
    setText(this.trouble, "");
    let news = await send(false);
    if (news.consent) {
      const terms = `${state.texts.digest} ${news.consent}`;
      const yes =
        this.agreedTo.has(terms) || (await agreed(element, "Share your data?", news.consent, "Yes, share it"));
      if (yes) this.agreedTo.add(terms);
      news = yes ? await send(true) : { trouble: "Nothing was shared." };
    }
    setText(this.trouble, news.trouble ?? "");
    return news.trouble;
  }

  /** The room's poll, if it belongs on this screen. */
  get poll() {
    const { poll } = this.news ?? {};
    return poll && (poll.purpose !== "lesson" || poll.id === this.step?.poll) ? poll : null;
  }

  get busy() {
    return this.line.unheard.length > 0;
  }

  /** Put each of a lesson's questions to the room as it comes up, and take away one that no longer belongs. */
  follow() {
    if (!this.news) return;
    const [{ lesson: card, state }, { poll }] = [this.host, this.news];
    const where = card ? `${card.place} ${card.at}` : state.view;
    if (where !== this.step?.where) {
      // After a reload the room's poll goes on. The server knows a lesson's question when it is asked again.
      const stays = !this.step && (hasExhibit(poll) || (poll?.purpose === "quick" && poll.view === state.view));
      this.step = { where, due: Boolean(card?.step.ask) && !stays };
      if (poll && !stays && !this.step.due) this.order({ type: "leave" });
    }
    if (this.step.due && !card.arriving) this.askStep(card, this.step);
    this.draw();
  }

  async askStep(card, step) {
    step.due = false;
    if (!card.stage.concealed) card.setRevealed(false);
    const shown = this.screen.shown(card.step.ask.panel);
    if (await this.order({ type: "ask", purpose: "lesson", shown })) this.line.send({ type: "leave", token: "" });
    else step.poll = this.news.poll?.id;
    this.draw();
  }

  async askQuickly(question) {
    await this.host.settled();
    this.host.stage.timeline.pause();
    this.screen.hide(question.hides);
    return this.order({ type: "ask", purpose: "quick", ...question, shown: this.screen.shown() });
  }

  reveal(answer) {
    const shown = hasExhibit(this.poll) ? null : this.screen.reveal(this.poll);
    this.order({ type: "reveal", shown, answer });
  }

  /** The class's table becomes this tab's upload, so every page opens with it. */
  async useTable(view) {
    const { host } = this;
    try {
      const file = new File([await (await fetch("mlscope/class/table.csv")).blob()], TABLE);
      host.files.set(await host.channel.upload(file), file);
    } catch (error) {
      return setText(this.trouble, /** @type {Error} */ (error).message);
    }
    await this.order({ type: "leave" });
    const [[topic, name], texts] = [view.split("/"), { sample: "upload", upload: TABLE }];
    if (location.pathname.endsWith(`/${topic}`)) return host.open({ view, texts });
    // Streamlit follows the history without a reload, which would lose the upload.
    history.pushState(null, "", `${topic}?${new URLSearchParams({ view: name, ...texts, lecture: host.lecturing })}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /**
   * What can be done with the poll now, as [label, act]: the clicker's way on, its way back, and any others.
   * @returns {any}
   */
  get moves() {
    const { poll } = this;
    const order = (type) => () => this.order({ type });
    if (!poll) return {};
    if (poll.phase === "open") return { on: ["Close the vote", order("close")] };
    const back = [hasExhibit(poll) ? "Take more" : "Vote again", order("again")];
    if (poll.purpose === "table") {
      const use = (view) => [view[0].toUpperCase() + view.slice(1, view.indexOf("/")), () => this.useTable(view)];
      const uses = TABLE_VIEWS.map(use);
      return poll.count ? { on: uses[2], back, others: uses } : { on: ["Done", order("leave")], back };
    }
    if (poll.phase === "closed") return { on: ["Reveal", () => this.reveal()], back };
    return { on: poll.purpose === "lesson" ? null : ["Done", order("leave")], back: [null, order("close")] };
  }

  /** A clicker's step. Returns whether the class took it. */
  click(by) {
    if (!this.line) return false;
    const [{ poll, host }, { on, back }] = [this, this.moves];
    if (this.busy || (this.step?.due && by > 0 && host.trouble.hidden)) return true;
    const { timeline } = hasExhibit(poll) ? this.screen.stage : host.stage;
    const playing = poll?.phase === "revealed" && timeline.playing;
    if (playing && by > 0) timeline.seek(timeline.stopAt ?? Infinity);
    else if (by > 0 && on) on[1]();
    else if (by > 0 && poll) host.lesson.move(1);
    else if (by < 0 && back) back[1]();
    else return Boolean(poll) && poll.purpose !== "lesson";
    return true;
  }

  draw() {
    if (!this.news) return;
    const [{ poll }, { root, code, joined, mode }] = [this, this.news];
    if (!this.busy) this.screen.show(poll);
    const voted = poll?.rounds?.length > 1 && poll.cards[0].ask.kind === "place";
    const key = voted ? ` · ○ vote ${poll.round - 1}  ● vote ${poll.round}` : "";
    const answered = poll?.phase === "open" ? `${poll.count} of ${Math.max(joined, poll.count)}` : poll?.count;
    setText(this.count, poll ? `${answered} answered${key}` : `${joined} joined`);
    const { on, back, others } = this.moves;
    const look = JSON.stringify([code, mode, poll?.id, poll?.phase, this.host.lesson?.step.picture]);
    if (look === this.look) return;
    this.look = look;
    fill(this.join, el("span", {}, root.replace(/^https?:../, "")), el("b", {}, spelledCode(code)));
    const make = (kind, [label, act]) => label && button(kind, label, () => this.busy || act());
    const exploring = mode === "exploring";
    const explore = exploring ? ["Eyes front", "call"] : ["Try it yourselves", "explore"];
    const explorable = (!poll || poll.phase === "revealed") && this.host.lesson?.step.picture !== false;
    fill(
      this.buttons,
      (exploring || (explorable && !hasExhibit(poll))) &&
        make(exploring ? ".reveal" : ".quiet", [explore[0], () => this.order({ type: explore[1] })]),
      back && make(".quiet", back),
      others ? others.map((move) => make(".offer", move)) : on && make(".reveal", on),
      button(".quiet", "Class…", () => openMenu(this), { title: "B, or a clicker's blank-screen button" }),
    );
  }
}
