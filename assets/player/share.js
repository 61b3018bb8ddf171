// The dialog for taking a run away: its link, pictures and files, or a lesson made from it.

import { button, dialog, el, save, setText } from "./dom.js";
import { savers } from "./downloads.js";
import { handOver, store } from "./lesson/playlist.js";
import { animationFrames, framePng, frameSvg } from "./snapshots.js";

export function openShare(host) {
  const { stage, channel, state } = host;
  const stem = state.view.replace("/", "-");
  const { status, task, fromServer, files } = savers(host);
  const gif = async () => {
    const frames = await animationFrames(stage, (share) =>
      setText(status, `Drawing frames: ${Math.round(100 * share)}%`),
    );
    setText(status, "Joining the frames…");
    save(`${stem}.gif`, await channel.gif(frames));
  };
  const link = el("input.text", { type: "text", readonly: true, value: host.link(), "aria-label": "Link" });
  host.settled().then(() => (link.value = host.link()));
  const lessonOnShow = host.lesson?.lesson;
  const copy = async () => {
    link.select();
    // The clipboard is closed to pages that come over plain HTTP from another machine.
    await navigator.clipboard?.writeText(link.value);
    setText(status, navigator.clipboard ? "Link copied." : "The link is selected: copy it with Ctrl+C.");
  };
  const lesson = () => {
    box.close();
    openLessonForm(host);
  };
  const box = dialog(
    host.element,
    "Share and export",
    host.link() && el(".row", {}, link, button(".offer", "Copy link", copy)),
    lessonOnShow?.own &&
      el("p", {}, "This lesson is in your playlist. The link works for those who have opened its file."),
    state.texts.upload &&
      host.link() &&
      !lessonOnShow &&
      el("p", {}, `A link cannot carry your file. Whoever opens it is asked for ${state.texts.upload}.`),
    el(
      ".cards",
      {},
      task("HTML", "One file that plays and scrubs offline.", fromServer("html")),
      channel.gif && task("GIF", "The animation, for slides.", gif),
      task("PNG", "This frame.", async () => save(`${stem}.png`, await framePng(stage))),
      task("SVG", "This frame, sharp at any size.", async () => save(`${stem}.svg`, await frameSvg(stage))),
      task("Python", "A script that reproduces the numbers.", fromServer("script")),
      files,
      host.link() &&
        button(".card", [el("b", {}, "Save as a lesson"), el("span", {}, "Add this screen to your playlist.")], lesson),
    ),
    status,
  );
}

function openLessonForm(host) {
  const { controls, texts } = host.state;
  const field = (label, input) => el("label.field", {}, el("span", {}, label), input);
  const tick = (label, attributes) => el("label.tick", {}, el("input", { type: "checkbox", ...attributes }), label);
  const status = el("p.status", { role: "status" });
  const submit = async (event) => {
    event.preventDefault();
    const data = new FormData(form);
    const lesson = {
      ...Object.fromEntries(data),
      controls: data.getAll("controls"),
      guess: data.has("guess"),
      carry: data.has("carry"),
    };
    const { token } = host.setup;
    try {
      setText(status, "Working…");
      const answer = await host.connection.ask({ type: "save_lesson", lesson, kept: await handOver(token) });
      await store(answer.kept, token);
      setText(status, answer.message);
    } catch (error) {
      setText(status, /** @type {Error} */ (error).message);
    }
  };
  const form = el(
    "form.form",
    { onsubmit: submit },
    field("Title", el("input.text", { name: "title", required: true })),
    field("Question, asked before the reveal", el("textarea.text", { name: "question", rows: 2, required: true })),
    field("Explanation, shown after it", el("textarea.text", { name: "explanation", rows: 4 })),
    el(
      "fieldset",
      {},
      el("legend", {}, "Controls to show"),
      controls.filter(({ key }) => key).map(({ key, label }) => tick(label, { name: "controls", value: key })),
    ),
    tick("Students mark a guess on the plot", { name: "guess" }),
    texts.upload &&
      tick(`Carry ${texts.upload} inside the playlist file, without unused columns or metadata`, { name: "carry" }),
    el("p.hint", {}, "The text takes Markdown and $LaTeX$. Add steps and answers under Lessons, with Edit."),
    el(".row", {}, el("button.offer", {}, "Add to my playlist"), status),
  );
  dialog(host.element, "Save as a lesson", form);
}
