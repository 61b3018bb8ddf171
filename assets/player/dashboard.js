// The player as the dashboard has it: alone on a Streamlit page, with the address bar and a WebSocket.

import { el } from "./dom.js";
import { Host } from "./host.js";
import { SocketChannel } from "./socket.js";
import { channels } from "./theme.js";

const LONGEST_QUERY = 7000; // servers refuse very long addresses, but never see what follows a #
const ADDRESS_MS = 350; // browsers limit how often the address may change
const PAINT_MS = 30; // the picture is painted first

/** Every page lies directly under the dashboard's root, which a proxy may have put under a path of its own. */
const root = () => new URL(".", location.href);

function linkTo({ view, texts }, card) {
  if (card) return `${root()}lessons?lesson=${card.lesson.name}${card.at ? `&step=${card.at + 1}` : ""}`;
  const [topic, name] = view.split("/");
  const query = new URLSearchParams({ view: name, ...texts }).toString().replaceAll("%2C", ",");
  const tail = query.length > LONGEST_QUERY ? `view=${name}#${query.slice(query.indexOf("&") + 1)}` : query;
  return `${root()}${topic}?${tail}`;
}

/** A function that keeps the address up with a host, a few times a second at most. */
function addressWriter() {
  let [timer, written] = [0, -Infinity];
  const write = (host) => {
    [timer, written] = [0, performance.now()];
    if (!host.element.isConnected) return;
    const address = new URL(host.link());
    if (host.lecturing) address.search += "&lecture=true";
    if (address.pathname === location.pathname) history.replaceState(history.state, "", address);
  };
  return (host) => {
    if (!timer) timer = setTimeout(write, Math.max(PAINT_MS, written + ADDRESS_MS - performance.now()), host);
  };
}

/** Streamlit's theme reaches us as a CSS variable. A transition on it tells us when it changes. */
function followTheme(host) {
  const probe = el(".probe");
  const read = () => host.setDark(channels(getComputedStyle(probe).color)[1] < 128);
  probe.addEventListener("transitionend", read);
  host.element.append(probe);
  read();
}

/** Streamlit ignores a click on the menu's present page, but from a lesson it should lead to the list of them. */
function backToList({ target }) {
  if (target.closest("a")?.pathname !== location.pathname) return;
  history.pushState(null, "", location.pathname);
  dispatchEvent(new PopStateEvent("popstate"));
  // On a phone the menu would stay open over the list.
  target.closest("[data-testid=stSidebar]")?.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
}

/** `setup` is what dashboard/ui/player.py passes; `plotly` resolves once plotly.js has loaded. */
export function mount(parent, setup, plotly) {
  const page = /** @type {any} */ (window);
  page.mlscopeFiles ??= new Map();
  const texts = { ...setup.texts, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  const host = new Host(parent, { ...setup, texts }, new SocketChannel(setup.token), {
    plotly,
    files: page.mlscopeFiles,
    thumbnail: (name) => `mlscope/samples/${name}.png`,
    // The editor's preview is not alone on its page.
    ...(!setup.preview && { keys: document, linkTo, changed: addressWriter() }),
  });
  followTheme(host);
  if (setup.presenter && !setup.preview)
    import(new URL("../classroom/presenter.js", import.meta.url).href).then(({ Presenter }) => new Presenter(host));
  if (setup.lessons) document.addEventListener("click", backToList, { capture: true, signal: host.listening.signal });
  return host;
}
