// The dialog for taking a run away: its link, pictures and files, or a lesson made from it.

import { button, dialog, el, save, setText } from "./dom.js";
import { savers } from "./downloads.js";
import { handOver, store } from "./lesson/playlist.js";
import { slideMakers } from "./slides.js";

/** The markup that puts a recorded page inside another page. */
function embedding(address) {
  const frame = el("iframe", { src: address, title: "mlscope", width: "100%", height: 720, style: "border: 0" });
  const box = el("input.text", { readonly: true, value: frame.outerHTML, onfocus: () => box.select() });
  return el("label.field", {}, el("span", {}, "To embed the page in another, paste this there"), box);
}

export function openShare(host) {
  const { state } = host;
  const { recorded } = host.setup; // no server is there to make files
  const stem = state.view.replace("/", "-");
  const { status, task, fromServer, files } = savers(host);
  const identifiers = el("input", { type: "checkbox" });
  const embed = el("div", { hidden: !recorded }, recorded && embedding(host.link()));
  const html = async () => {
    setText(status, "Recording runs for the page's controls…");
    const { name, bytes, holds } = await host.connection.ask({
      type: "export",
      what: "html",
      identifiers: identifiers.checked,
    });
    save(name, new Blob([bytes]));
    embed.replaceChildren(embedding(name));
    embed.hidden = false;
    return `Saved to your downloads. ${holds}`;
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
      !recorded &&
      el("p", {}, "This lesson is in your playlist. The link works for those who have opened its file."),
    state.texts.upload &&
      host.link() &&
      !lessonOnShow &&
      el("p", {}, `A link cannot carry your file. Whoever opens it is asked for ${state.texts.upload}.`),
    !recorded &&
      el(
        ".cards",
        {},
        task("HTML", "One file that plays offline, with its main controls.", html),
        task("Python", "A script that reproduces the numbers.", fromServer("script")),
        files,
        host.link() &&
          button(
            ".card",
            [el("b", {}, "Save as a lesson"), el("span", {}, "Add this screen to your playlist.")],
            lesson,
          ),
      ),
    state.texts.upload && el("label.tick", {}, identifiers, "Let the HTML file hold identifier columns, such as names"),
    embed,
    slideMakers(host, stem, { task, status }),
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
