// The part of the Share dialog that makes pictures and videos for slides.

import { el, save, setText } from "./dom.js";
import { animationFrames, asSlide, framePng, frameSvg } from "./snapshots.js";
import { at } from "./values.js";

const SIZES = [
  ["", "As on screen"],
  ["1920,1080", "1920 × 1080 (16:9)"],
  ["1280,720", "1280 × 720 (16:9)"],
  ["1600,1200", "1600 × 1200 (4:3)"],
  ["1080,1080", "1080 × 1080 (square)"],
];

/** `task` and `status` are those of `savers`. */
export function slideMakers({ stage, channel }, stem, { task, status }) {
  const menu = (options) =>
    el(
      "select",
      {},
      options.map(([value, name]) => el("option", { value }, name)),
    );
  const panels = [...stage.panels.values()].map(({ head: { panel } }, place) => [
    panel.name,
    (!stage.concealed && at(panel.title, stage.moment)) || `Panel ${place + 1}`,
  ]);
  const [part, size] = [menu([["", "The whole stage"], ...panels]), menu(SIZES)];
  const title = el("input.text", { type: "text", placeholder: "None", maxlength: 120 });
  let last = Promise.resolve(); // the stage can be only one slide at a time
  const saving = (ending, make) => () => {
    const pixels = size.value ? size.value.split(",").map(Number) : null;
    const slide = { panel: part.value, size: pixels, title: title.value.trim() };
    const made = last.then(async () => save(`${stem}.${ending}`, await make(slide)));
    last = made.catch(() => {});
    return made;
  };
  const still = (draw) => (slide) => asSlide(stage, slide, (laidOut) => draw(stage, laidOut));
  const film = (kind) => async (slide) => {
    const tell = (share) => setText(status, `Drawing frames: ${Math.round(100 * share)}%`);
    const frames = await asSlide(stage, slide, (laidOut) => animationFrames(stage, laidOut, tell));
    frames.append("kind", kind);
    setText(status, "Joining the frames…");
    return channel.film(frames);
  };
  const field = (label, input) => el("label.field", {}, el("span", {}, label), input);
  return [
    el("h3", {}, "For slides"),
    el(".fields", {}, field("Picture", part), field("Size", size), field("Your title", title)),
    el(
      ".cards",
      {},
      task("PNG", "This frame.", saving("png", still(framePng))),
      task("SVG", "This frame, sharp at any size.", saving("svg", still(frameSvg))),
      channel.film && task("MP4", "The animation, as a video that you can pause.", saving("mp4", film("mp4"))),
      channel.film && task("GIF", "The animation, in a loop.", saving("gif", film("gif"))),
    ),
  ];
}
