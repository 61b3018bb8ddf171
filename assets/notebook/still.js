// The picture that a saved notebook shows in the player's place. The kernel puts it in the output below the player.

import { painterOf } from "../player/snapshots.js";
import { penOf } from "../player/theme.js";
import { stillAt } from "../player/values.js";

const CALM_MS = 700; // how long the player must be left alone before its picture is taken
const SCALE = 1.5;

const encoded = (canvas, type) => new Promise((resolve) => canvas.toBlob(resolve, type, 0.85));

/** Send the frame on show or, while the run plays, the one that it will stop on. */
export async function sendStill(stage, kernel) {
  const { width, height, paint } = await painterOf(stage);
  const { timeline } = stage;
  const { moment, frames, playing } = timeline;
  const pen = penOf(width * SCALE, height * SCALE);
  pen.scale(SCALE, SCALE);
  timeline.moment = stillAt(playing ? (stage.rest ?? frames - 1) : moment.frame);
  stage.draw();
  paint(pen);
  const words = stage.caption.textContent;
  timeline.moment = moment;
  stage.draw();
  const webp = await encoded(pen.canvas, "image/webp");
  // Safari cannot write WebP, and the PNG that it gives instead takes megabytes for a photo.
  const picture = webp.type === "image/webp" ? webp : await encoded(pen.canvas, "image/jpeg");
  return kernel.call("keep", { kind: picture.type, width, words }, [picture]).catch(() => ({}));
}

/** Call `rested()` whenever the player has come to rest on something new. */
export function whenAtRest({ stage, element }, signal, rested) {
  let [timer, taken] = [0, ""];
  const take = () => {
    const { run, final, detailed, timeline, panels, board } = stage;
    const state = [run, timeline.playing || timeline.frame, detailed, board.enlarged, element.dataset.theme].join();
    const busy =
      !final || [...panels.values()].some(({ held }) => held) || element.matches(".ms-lecture, .ms-troubled");
    if (busy || state === taken || !stage.picture.offsetWidth || signal.aborted) return;
    taken = state;
    rested();
  };
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(take, CALM_MS);
  };
  let seen = "";
  const watcher = new MutationObserver(() => {
    const { run, final, playing, frame } = stage.element.dataset;
    const now = [run, final, playing === "true" || frame, element.dataset.theme].join();
    if (now !== seen) soon();
    seen = now;
  });
  watcher.observe(stage.element, { attributeFilter: ["data-run", "data-final", "data-frame", "data-playing"] });
  watcher.observe(element, { attributeFilter: ["data-theme"] });
  // A player that was out of sight, or in the middle of a drag, has its picture taken when that ends.
  const sizes = new ResizeObserver(soon);
  sizes.observe(element);
  element.addEventListener("pointerup", soon);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    sizes.disconnect();
  });
}
