// The Download and Plotly buttons' dialogs, and the cards that save a file.

import { button, dialog, el, save, setText } from "./dom.js";

/** Cards that save files of the run on show, and the line in which they say how it went. */
export function savers(host) {
  const status = el("p.status", { role: "status" });
  const attempt = (work) => async () => {
    setText(status, "Working…");
    try {
      await host.settled();
      setText(status, (await work()) ?? "Saved to your downloads.");
    } catch (error) {
      setText(status, /** @type {Error} */ (error).message);
    }
  };
  const task = (label, about, work) => button(".card", [el("b", {}, label), el("span", {}, about)], attempt(work));
  const fromServer = (what) => async () => {
    const { name, bytes } = await host.connection.ask({ type: "export", what });
    save(name, new Blob([bytes]));
  };
  const files = host.stage.scene.downloads.map(({ label, filename }, place) =>
    task(label, filename, fromServer(place)),
  );
  host.stage.sweep.rest();
  return { status, attempt, task, fromServer, files };
}

export function openDownloads(host) {
  const { status, files } = savers(host);
  dialog(host.element, "Download", el(".cards", {}, files), status).classList.add("ms-narrow");
}

/** The scene as a native Plotly figure, with Plotly's own toolbar. */
export function openFigure(host) {
  const { Plotly } = /** @type {any} */ (window);
  const { status, attempt } = savers(host);
  const [area, row] = [el(".figure"), el(".row", {}, status)];
  const box = dialog(host.element, "Plotly figure", area);
  box.querySelector("h2").after(row);
  box.classList.add("ms-wide");
  box.addEventListener("close", () => Plotly.purge(area));
  attempt(async () => {
    const { name, bytes } = await host.connection.ask({ type: "export", what: "plotly", details: host.stage.detailed });
    const { data, layout, frames } = JSON.parse(new TextDecoder().decode(bytes));
    if (!box.open) return "";
    const config = { showSendToCloud: false, displaylogo: false, displayModeBar: true, responsive: true };
    await Plotly.newPlot(area, { data, layout, frames, config });
    row.prepend(button(".offer", "Download the figure", () => save(name, new Blob([bytes]))));
    return `In Python, plotly.io.read_json("${name}") opens it.`;
  })();
}
