// The player inside an exported HTML file.

import { el } from "./dom.js";
import { Frame } from "./frame.js";
import { LessonCard } from "./lesson.js";
import { Stage } from "./stage.js";
import { unpack } from "./wire.js";

async function decoded(text) {
  const zipped = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return unpack(await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

const messages = await Promise.all(JSON.parse(String(document.getElementById("scenes")?.textContent)).map(decoded));
const stage = new Stage(null);
const frame = new Frame(stage);
const show = (place) => {
  stage.show({ scene: messages[place].scene, run: place + 1, subject: place, frame: null });
  stage.finish();
};
const dark = matchMedia("(prefers-color-scheme: dark)");

document.body.append(el("main", {}, frame.element));
frame.setDark(dark.matches);
dark.addEventListener("change", () => frame.setDark(dark.matches));
if (messages[0].lesson) {
  frame.teach(
    new LessonCard(
      stage,
      messages.map(({ lesson }) => lesson),
      show,
    ),
  );
  frame.lesson.go(0);
} else {
  frame.tabs.append(el("h1", {}, messages[0].title));
  show(0);
}
