// The player as a recorded page has it, alone in a file or as part of a site.

import { el, fill } from "../player/dom.js";
import { Host } from "../player/host.js";
import { WIDGETS } from "../player/widgets.js";
import { RecordedChannel } from "./channel.js";
import { stops } from "./stops.js";

const ADDRESS_MS = 350; // browsers limit how often the address may change
const RECORDED = "This page plays recorded runs, so its controls snap to the recorded values.";

/** All that is chosen goes after the #, which needs nothing of a server. */
function linkTo(setup, { texts }, card) {
  const address = new URL(location.href);
  const chosen = new URLSearchParams(card ? {} : texts);
  // A page that is opened from disk may not take another file's address.
  if (card && setup.root && address.protocol !== "file:")
    address.href = new URL(`${card.lesson.name}.html`, address).href;
  else if (card && card.place !== (setup.place ?? 0)) chosen.set("lesson", card.lesson.name);
  if (card?.at) chosen.set("step", card.at + 1);
  address.hash = chosen.toString().replaceAll("%2C", ",");
  return address.href;
}

function opening({ lessons, place = 0 }) {
  const texts = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!lessons) return { texts };
  const named = lessons.findIndex(({ name }) => name === texts.lesson);
  const [first, step] = [named < 0 ? place : named, Number(texts.step) - 1];
  return { texts: {}, place: first, step: lessons[first].steps[step] ? step : 0 };
}

export function mount(setup, read) {
  Object.assign(WIDGETS, { stops });
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  let timer = 0;
  const changed = (host) => {
    if (host.lesson && setup.root) document.title = `${host.lesson.lesson.title} · ${setup.title}`;
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", host.link()), ADDRESS_MS);
  };
  fill(main);
  const host = new Host(main, { ...setup, ...opening(setup), recorded: true }, new RecordedChannel(setup, read), {
    keys: document,
    linkTo: (state, card) => linkTo(setup, state, card),
    changed,
  });
  for (const needsServer of [host.pin, host.download, host.figure]) needsServer.remove();
  const tab = ([view, title]) =>
    el(
      "a.tab",
      { href: `${setup.root}${view}.html`, "data-view": view, "aria-current": view === setup.view && "page" },
      title,
    );
  host.tabs.querySelector("nav")?.append(...(setup.tabs ?? []).map(tab));
  host.tabs.prepend(
    setup.root ? el("a.home", { href: `${setup.root}index.html` }, "Home") : el("b.home", {}, "mlscope"),
  );
  host.controls.element.append(el("p.recorded", {}, RECORDED));
  if (setup.holds) host.side.append(el("p.holds", {}, `This page was made from its author's own data. ${setup.holds}`));
  addEventListener("hashchange", () => location.reload());
  const dark = matchMedia("(prefers-color-scheme: dark)");
  host.setDark(dark.matches);
  dark.addEventListener("change", () => host.setDark(dark.matches));
}
