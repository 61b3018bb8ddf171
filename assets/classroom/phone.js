// A student's device: it follows the room's question, takes an answer, and says how near that was.

import { el, fill, setText } from "../player/dom.js";
import { readKept, writeKept } from "../player/kept.js";
import { prose } from "../player/lesson/prose.js";
import { verdict } from "../player/lesson/question.js";
import { Ballot } from "./ballot.js";
import { Line } from "./line.js";

const FOLLOWED = "mlscope-followed";
export const SENT_AT = "mlscope-sent-at"; // the presenter may call again while the handout is still loading
const PAGES = ["optimization", "classification", "clustering", "estimation", "dimensionality", "lessons"];

export class Phone {
  /** `told(news)` is called after each change. */
  constructor(plotly, told) {
    this.plotly = plotly;
    /** @type {any} */ this.news = null;
    /** @type {any} */ this.ballot = null;
    /** @type {any} The last answer given here, and the vote that it was for. */ this.given = null;
    this.trouble = "";
    this.state = el("span", { role: "status" }, "Connecting…");
    this.head = el("header", {}, el("b", {}, "mlscope"), this.state);
    this.body = el(".phone-body");
    this.receipt = el("p.receipt", { role: "status" });
    this.outcome = el(".lesson-outcome", { "aria-live": "polite" });
    const main = el("main.lesson", {}, this.head, this.body, this.receipt, this.outcome);
    this.element = el(".app.phone", { "data-testid": "phone" }, main);
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const followTheme = () => Object.assign(this.element.dataset, { theme: dark.matches ? "dark" : "light" });
    dark.addEventListener("change", followTheme);
    followTheme();
    this.line = new Line("phone", {
      told: (news) => {
        this.news = news;
        told(news);
        this.draw();
      },
      lost: (shutOut) => (shutOut ? this.shutOut() : setText(this.state, "Reconnecting…")),
    });
  }

  async send(parts) {
    const { id, round } = this.news.poll;
    const waiting = this.line.unheard.length > 1; // that message will take this answer in place of its own
    this.given = { poll: id, round, parts };
    this.trouble = "";
    const answered = waiting || this.line.send({}, () => this.given);
    this.draw();
    if (waiting) return;
    this.line.expect(4000);
    this.trouble = (await answered).trouble ?? "";
    this.draw();
  }

  draw() {
    if (!this.element.isConnected) return;
    const { mode, link, poll } = this.news;
    const vote = poll ? `${poll.id} ${poll.round}` : `${mode} ${link}`;
    if (this.line.socket?.readyState === WebSocket.OPEN)
      setText(this.state, poll?.round > 1 ? `Vote ${poll.round}` : "");
    this.element.dataset.phase = poll?.phase ?? mode;
    if (vote !== this.vote) {
      this.vote = vote;
      this.trouble = "";
      this.ballot?.dispose();
      this.ballot = poll && new Ballot(poll, this.plotly, (parts) => this.send(parts));
      fill(this.body, this.ballot?.element ?? waitingWords(mode, link));
    }
    this.ballot?.show(poll);
    setText(this.receipt, poll ? this.receiptFor(poll) : "");
    this.receipt.dataset.kind = this.trouble ? "trouble" : poll?.reply && !this.line.unheard.length ? "in" : "";
    const judged = poll?.key && poll.reply && verdict(poll.key, poll.reply);
    const explanation = poll?.key?.explanation.length > 0 && el(".explanation.prose", {}, prose(poll.key.explanation));
    fill(this.outcome, judged, poll?.told && el("p.nearness", {}, poll.told), explanation);
    // A server that crashed may not have saved an answer that it had just taken.
    const lost = poll?.phase === "open" && !poll.reply && !this.news.heard && !this.line.unheard.length;
    if (lost && this.given?.poll === poll.id && this.given.round === poll.round) this.send(this.given.parts);
  }

  receiptFor({ phase, reply, cards, round }) {
    if (phase === "revealed") return reply ? "" : "You did not answer this one.";
    if (this.trouble) return this.trouble;
    if (phase === "closed") return "The vote is closed. Look at the screen.";
    if (this.line.unheard.length) return "Sending…";
    const { kind } = cards[0].ask;
    const what = cards.length === 1 && kind === "number" && reply ? `, ${reply[0]},` : "";
    if (reply) return `Your answer${what} is in. You can change it until the vote closes.`;
    if (kind === "place") return `Tap the picture${cards.length > 1 ? ", and choose a group" : " to mark your guess"}.`;
    return round > 1 ? "Vote again, now that you have talked it over." : "Your answer is anonymous.";
  }

  shutOut() {
    setText(this.state, "");
    this.element.dataset.phase = "ended";
    const again = el("a.reveal", { href: "class" }, "Join another class");
    fill(this.body, el(".waiting", {}, el("h1", {}, "The class has ended"), again));
    fill(this.receipt);
    fill(this.outcome);
  }
}

function waitingWords(mode, link) {
  const words = (title, text, ...more) => el(".waiting", {}, el("h1", {}, title), el("p", {}, text), ...more);
  if (mode === "following") return words("Eyes front", "The next question will appear here.");
  if (mode === "exploring")
    return words("Try it yourself", "Your copy is your own.", el("a.reveal", { href: link }, "Open it"));
  const links = PAGES.map((page) => el("a", { href: page }, page[0].toUpperCase() + page.slice(1)));
  return words("You are in", "Questions will appear here. Until then, have a look around.", el("nav", {}, links));
}

/** Whether this device has yet to be sent to the room's handout. So the Back button does not bounce it there again. */
export function takeHandout({ mode, calls, link }) {
  if (mode !== "exploring" || readKept(FOLLOWED) === `${calls} ${link}`) return false;
  writeKept(`${calls} ${link}`, FOLLOWED);
  sessionStorage.setItem(SENT_AT, calls);
  return true;
}

/** The page that has nothing else on it. */
export function alone(plotly) {
  const phone = new Phone(plotly, (news) => takeHandout(news) && location.assign(news.link));
  document.body.append(phone.element);
}
