// The player inside an exported HTML file.

import { el } from "./dom.js";
import { Frame } from "./frame.js";
import { LessonCard } from "./lesson/card.js";
import { Stage } from "./stage.js";
import { unpack } from "./wire.js";

async function decoded(text) {
  const zipped = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return unpack(await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

const embedded = (id) => JSON.parse(String(document.getElementById(id)?.textContent));
const lessons = embedded("lessons");
const everything = await Promise.all(embedded("scenes").map(decoded));
const messages = everything.filter(({ type }) => type !== "pinned");
const stage = new Stage(null);
const frame = new Frame(stage, document);
const show = (place) => {
  const next = everything[everything.indexOf(messages[place]) + 1];
  frame.setGhost(next?.type === "pinned" ? next.scene : null, next?.difference);
  stage.show({ scene: messages[place].scene, subject: place });
  frame.lesson?.shown();
  frame.lesson?.finishing();
  stage.finish();
};
const dark = matchMedia("(prefers-color-scheme: dark)");

document.body.append(el("main", {}, frame.element));
frame.setDark(dark.matches);
dark.addEventListener("change", () => frame.setDark(dark.matches));
if (lessons.length) {
  const open = (place, step) => lessons[place].steps[step].picture && show(lessons[place].steps[step].run);
  frame.teach(new LessonCard(stage, lessons, open));
  frame.lesson.go(0);
} else {
  frame.tabs.append(el("h1", {}, messages[0].title));
  show(0);
}
