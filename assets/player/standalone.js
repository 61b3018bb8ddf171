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

const everything = await Promise.all(JSON.parse(String(document.getElementById("scenes")?.textContent)).map(decoded));
const messages = everything.filter(({ type }) => type !== "pinned");
const stage = new Stage(null);
const frame = new Frame(stage, document);
const show = (place) => {
  const next = everything[everything.indexOf(messages[place]) + 1];
  frame.setGhost(next?.type === "pinned" ? next.scene : null, next?.difference);
  stage.show({ scene: messages[place].scene, subject: place });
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
