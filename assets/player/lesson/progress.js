// How far this browser's reader has come in the course.

import { readKept, writeKept } from "../kept.js";

const KEY = "mlscope-progress";

/** `done` holds the names of finished lessons, and `last` is the [name, step] that was last on show. */
export function readProgress() {
  try {
    const { done, last } = JSON.parse(readKept(KEY) || "{}");
    return { done: new Set(done), last: last ? [...last] : null };
  } catch {
    return { done: new Set(), last: null };
  }
}

export function noteProgress(name, step, finished) {
  const { done } = readProgress();
  if (finished) done.add(name);
  writeKept(JSON.stringify({ done: [...done], last: [name, step] }), KEY);
}

/** On a page that lists the course: tick each `data-lesson`, fill each chapter's bar, and aim `data-continue`. */
export function showProgress(page) {
  const { done, last } = readProgress();
  const links = [...page.querySelectorAll("a[data-lesson]")];
  for (const link of links) link.dataset.done = done.has(link.dataset.lesson);
  for (const chapter of page.querySelectorAll("[data-chapter]")) {
    const [value, max] = ["[data-done=true]", "[data-done]"].map((some) => chapter.querySelectorAll(some).length);
    Object.assign(chapter.querySelector("progress"), { max, value });
    chapter.querySelector("[data-count]").textContent = `${value} of ${max} done`;
  }
  const from = links.findIndex(({ dataset }) => dataset.lesson === last?.[0]);
  const next = from < 0 ? null : [...links.slice(from), ...links].find(({ dataset }) => dataset.done === "false");
  const onward = page.querySelector("[data-continue]");
  if (!next || !onward) return;
  const step = next === links[from] && last?.[1] ? `&step=${last[1] + 1}` : "";
  onward.setAttribute("href", next.getAttribute("href") + step);
  onward.textContent = "Continue the course";
}
