// On a student's dashboard: the class covers the page when the presenter calls, and the page waits underneath.

import { button, el, fill } from "../player/dom.js";
import { Phone, SENT_AT, takeHandout } from "./phone.js";

export function follow(plotly) {
  const page = /** @type {any} */ (window);
  if (page.mlscopeFollower) return;
  const sheet = (name) => el("link", { rel: "stylesheet", href: new URL(name, import.meta.url) });
  document.head.append(sheet("../player/player.css"), sheet("phone.css"));
  const offer = el(".app.recall");
  document.body.append(offer);
  const cover = () => {
    if (!phone.element.isConnected) document.body.append(phone.element);
    phone.draw();
  };
  const back = button(".reveal", "Back to the class", cover);
  let calls = Number(sessionStorage.getItem(SENT_AT) ?? -1);
  sessionStorage.removeItem(SENT_AT);
  const phone = new Phone(plotly, (news) => {
    const called = calls >= 0 && news.calls !== calls;
    calls = news.calls;
    offer.dataset.theme = phone.element.dataset.theme;
    if (news.mode === "following") {
      fill(offer, back);
      return called && cover();
    }
    phone.element.remove();
    if (called || news.mode === "waiting" || offer.contains(back)) fill(offer);
    // A tab that was opened on a link of its own is left there.
    if (!called || !takeHandout(news)) return;
    // Opening the handout would close the student's own file.
    if (page.mlscopeFiles?.size) fill(offer, el("a.reveal", { href: news.link }, "Open the class's settings"));
    else open(news.link);
  });
  page.mlscopeFollower = phone;
}

function open(link) {
  history.pushState(null, "", link); // a link that differs only after its # would load nothing by itself
  location.reload();
}
