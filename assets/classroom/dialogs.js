// The presenter's dialogs. They may be on the projector, so none asks for a right answer or shows the secret.

import { button, dialog, el, fill, save, setText } from "../player/dom.js";

const NOBODY_MS = 60_000;

const field = (label, input) => el("label.field", {}, el("span", {}, label), input);
const card = (title, words, act) => button(".card", [el("b", {}, title), el("span", {}, words)], act);

export const spelledCode = (code) => `${code.slice(0, 3)} ${code.slice(3)}`.toUpperCase();

/** The QR code. This gives a function that takes the room's news. */
export function openInvitation(parent, { root, qr, code, addresses }) {
  const count = el("p.joined", { role: "status" });
  const tips = [
    "Phones must be on the same network as this machine, with no VPN on either.",
    "A firewall may be in the way: allow incoming connections for Python, on public networks too.",
    "Campus and guest Wi-Fi often keep devices apart. Use one hotspot for all, or a server with --public-url.",
    addresses.length > 1 && `This machine has ${addresses.join("; ")}. MLSCOPE_ADDRESS picks another.`,
  ];
  const list = tips.filter(Boolean).map((tip) => el("li", {}, tip));
  const help = el("details", {}, el("summary", {}, "Nobody gets in?"), el("ul", {}, list));
  const words = el(
    "div",
    {},
    el("p", {}, "Scan the code, or go to"),
    el("p.address", {}, root.replace("http://", "")),
    el("p", {}, "and type"),
    el("p.code", { "data-testid": "join-code" }, spelledCode(code)),
    count,
    help,
  );
  const box = dialog(parent, "Join the class", el(".invitation", {}, el("img", { src: qr, alt: "QR code" }), words));
  box.classList.add("ms-inviting");
  box.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Page")) return;
    event.stopPropagation();
    event.preventDefault();
    box.close();
  });
  const nobody = setTimeout(() => (help.open = true), NOBODY_MS);
  return ({ joined }) => {
    setText(count, joined ? `${joined} joined` : "Nobody has joined yet");
    if (joined) clearTimeout(nobody);
  };
}

/** A promise for whether the presenter said yes. */
export function agreed(parent, title, words, yes) {
  return new Promise((resolve) => {
    const buttons = [button(".offer", yes, () => box.close("yes")), button(".quiet", "No", () => box.close())];
    const box = dialog(parent, title, el("p", {}, words), el(".row", {}, buttons));
    box.classList.add("ms-steered");
    box.addEventListener("close", () => resolve(box.returnValue === "yes"));
  });
}

/** A form that stays open, with the reason, until `submit(data)` gives no trouble. */
function openForm(parent, title, fields, submit) {
  const status = el("p.status", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const trouble = await submit(new FormData(form));
    if (trouble) setText(status, trouble);
    else box.close();
  };
  const form = el("form.form", { onsubmit }, fields, el(".row", {}, el("button.offer", {}, "Ask the room"), status));
  const box = dialog(parent, title, form);
  form.querySelector("input").focus();
}

function openQuickQuestion(presenter) {
  const { host } = presenter;
  const choices = field("Choices, one a line", el("textarea.text", { name: "choices", rows: 4 }, "Yes\nNo"));
  const option = (kind, label) => {
    const onchange = () => (choices.hidden = kind !== "choice");
    const input = el("input", { type: "radio", name: "kind", value: kind, checked: kind === "choice", onchange });
    return el("label.tick", {}, input, label);
  };
  const kinds = [
    option("choice", "A choice"),
    option("number", "A number"),
    presenter.screen.shown() && option("place", "A place on the plot"),
  ];
  const hides = el("input", { type: "checkbox", name: "hides", checked: true });
  const fields = [
    field("Question", el("input.text", { name: "text", required: true, maxlength: 200, autocomplete: "off" })),
    el("fieldset", {}, kinds),
    choices,
    !host.lesson && el("label.tick", {}, hides, "Hide the run until Reveal"),
  ];
  openForm(host.element, "A quick question", fields, (data) =>
    presenter.askQuickly({
      text: data.get("text"),
      kind: data.get("kind"),
      choices: data.get("choices").split("\n"),
      hides: data.has("hides"),
    }),
  );
}

function openSurvey(presenter) {
  /** @type {any[]} */
  const examples = [
    ["Height (cm)", ""],
    ["Shoe size (EU)", ""],
    ["Tea or coffee?", "Tea, Coffee"],
  ];
  const row = ([text, choices], place) =>
    el(
      ".pair",
      {},
      field(`Question ${place + 1}`, el("input.text", { name: "text", value: text, maxlength: 60 })),
      field("Choices, with commas", el("input.text", { name: "choices", value: choices, placeholder: "A number" })),
    );
  const hint = el("p.hint", {}, "Each question becomes a column. The third is optional: it gives classes to predict.");
  openForm(presenter.host.element, "Make a table of the class", [...examples.map(row), hint], (data) => {
    const fields = data.getAll("text").map((text, place) => [text, data.getAll("choices")[place].split(",")]);
    return presenter.order({ type: "ask", purpose: "table", fields });
  });
}

export function openMenu(presenter) {
  const { host, news } = presenter;
  const item = (title, words, act) =>
    card(title, words, () => {
      box.close();
      act();
    });
  const ask = (purpose) => () => presenter.order({ type: "ask", purpose });
  const download = async () => {
    const answer = await fetch("mlscope/class/answers.csv").catch(() => null);
    if (answer?.ok) save("answers.csv", await answer.blob());
    else fill(status, "The answers could not be fetched. Is mlscope still running?");
  };
  const end = async () => {
    const words = "This deletes every answer and shuts every device out. Download the answers first if you want them.";
    if (await agreed(host.element, "End the class?", words, "End the class")) presenter.stop("end");
  };
  const status = el("p.status", { role: "alert" });
  const whole = () => presenter.order({ type: "explore", whole: true });
  const box = dialog(
    host.element,
    "The class",
    el(
      ".cards.class-menu",
      {},
      item("Quick question", "A choice, a number or a place on this plot.", () => openQuickQuestion(presenter)),
      item("Collect points", "Each student adds one point to a table.", ask("table")),
      item("Collect answers", "Two or three short questions make a table.", () => openSurvey(presenter)),
      item("Race", "Each student drops a start, and all descend.", ask("race")),
      host.lesson && item("Hand out the lesson", "Students work through it at their own pace.", whole),
      news.poll && item("Put the question away", "Its answers are kept.", () => presenter.order({ type: "leave" })),
      card("Download the answers", "Every vote so far, as CSV.", download),
      item("Stop presenting", "The code and the answers are kept.", () => presenter.stop("stop")),
      item("End the class", "Delete the answers and change the code.", end),
    ),
    status,
  );
  box.classList.add("ms-steered");
}
