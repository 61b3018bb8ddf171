// A Streamlit v2 component for pages of our own markup. Python sends a tree; clicks go back as links or actions.

export default function mount({ parentElement, data, setTriggerValue }) {
  const load = (name) => import(new URL(name, location.origin + data.player).href);
  // Streamlit calls this again for new data, but cleans up only when the component goes.
  parentElement.listening?.abort();
  parentElement.listening = new AbortController();
  const { signal } = parentElement.listening;
  const modules = ["dom.js", "theme.js", "lesson/playlist.js", "lesson/progress.js", "lesson/prose.js"];
  Promise.all(modules.map(load)).then(([{ el }, { channels }, { keep }, { showProgress }, { prose }]) => {
    if (signal.aborted) return;
    const [before, probe] = [parentElement.querySelector(".ms-sheet"), el(".sheet-probe")];
    const sheet = el(".sheet", { onclick: (event) => clicked(event, setTriggerValue) }, probe, prose(data.tree));
    showProgress(sheet);
    const focused = before?.querySelector(":focus")?.dataset.act;
    before ? before.replaceWith(sheet) : parentElement.append(sheet);
    if (focused) sheet.querySelector(`[data-act="${focused}"]`)?.focus({ preventScroll: true });
    scrollToPart(sheet.querySelector("[data-scroll-to]")?.dataset.scrollTo);
    probe.ontransitionend = () => sheet.classList.toggle("ms-dark", channels(getComputedStyle(probe).color)[1] < 128);
    probe.ontransitionend();
    if (!data.kept) return;
    const sync = () =>
      keep(
        data.kept,
        (text) => setTriggerValue("kept", text),
        (words) => setTriggerValue("act", words),
      );
    addEventListener("storage", sync, { signal });
    sync();
  });
  return () => parentElement.listening.abort();
}

const scrollToPart = (id) => id && document.getElementById(id)?.scrollIntoView({ block: "start" });

function clicked(event, send) {
  const target = event.target.closest("a[href]:not([download]), [data-act]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // The second half of a double click lands on the row that has moved up.
  if (event.detail > 1 && "once" in target.dataset) return;
  const address = target.getAttribute("href");
  if (!address) send("act", target.dataset.act);
  else if (address.startsWith("#")) scrollToPart(address.slice(1));
  else send("go", address);
}
