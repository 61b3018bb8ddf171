// The player as a notebook has it: one of several on a page, with the kernel as its server.

import { el } from "../player/dom.js";
import { Frame } from "../player/frame.js";
import { Host } from "../player/host.js";
import { Stage } from "../player/stage.js";
import { unpack } from "../player/wire.js";
import { KernelChannel } from "./channel.js";
import { addStyle, escapeCell, followTheme, keepKeys, plotlyStyle, redrawInSight } from "./page.js";
import { sendStill, whenAtRest } from "./still.js";

const SILENT =
  "The kernel is not answering. If it is busy, the picture will follow. If it was restarted, run this cell again.";

function live(box, kernel, setup, thumbnails) {
  const channel = new KernelChannel(kernel, () => host.complain(SILENT));
  const host = new Host(box, setup, channel, { thumbnail: (name) => thumbnails[name] });
  return host;
}

/** A scene that can only be watched, such as an exercise's report. */
function watched(box, { bytes }) {
  const frame = new Frame(new Stage(null));
  box.classList.add("ms-standalone");
  box.append(frame.element);
  frame.stage.show({ scene: unpack(bytes).scene, subject: "" });
  frame.stage.finish();
  return frame;
}

/** `setup` and `assets` come from dashboard/notebook/display/. */
export function mount(parent, kernel, setup, { style, cellStyle, thumbnails }) {
  const { model, signal } = kernel;
  const box = el(".notebook");
  parent.append(box);
  // The copy in a layer is what notebook.css returns to, where a notebook's own rules would win.
  addStyle(parent, `${plotlyStyle()} @layer mlscope { ${style} } ${style} ${cellStyle}`);
  const showStill = addStyle(
    parent,
    `.${setup.still}, .jp-OutputArea-child:has(.${setup.still}) { display: none !important; }`,
  );
  const player = setup.view ? live(box, kernel, setup, thumbnails) : watched(box, setup);
  player.tabs.append(el("h2", {}, setup.title));
  followTheme(player, signal);
  redrawInSight(player, signal);
  keepKeys(box, signal);
  escapeCell(player);
  whenAtRest(player, signal, async () => {
    // marimo runs the cells that use a widget only when it is the browser that changes a trait.
    const { changes = 0 } = await sendStill(player.stage, kernel);
    if (changes === model.get("changes") || signal.aborted) return;
    model.set("changes", changes);
    model.save_changes();
  });
  signal.addEventListener("abort", () => {
    player.dispose();
    box.remove();
    showStill();
  });
}
