// The "Predict new rows" dialog: a second file, or one row typed in a form. The loaded table is never touched.

import { button, dialog, el, fill, save } from "./dom.js";

export function openNewRows(host) {
  host.stage.sweep.rest();
  const ask = async (errand) => {
    await host.settled();
    return host.connection.ask({ type: "predict", ...errand });
  };
  const about = el("p.hint", {}, "Working…");
  const [fromFile, typed] = [fileSection(host, ask), el("section")];
  const box = dialog(host.element, "Predict new rows", about, fromFile.element, typed);
  box.classList.add("ms-apply");
  // Anywhere else in the player, a dropped file replaces the table.
  box.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    fromFile.take(event.dataTransfer.files[0]);
  });
  latestOnly(about)(
    () => ask({}),
    (form) => {
      if (form.fields.length) fill(typed, rowSection(form.fields, ask));
      return form.about;
    },
  );
}

/** A function that shows in `place` the answer to the newest of its requests, or the reason why there is none. */
function latestOnly(place) {
  let newest = 0;
  return async (work, draw) => {
    const turn = ++newest;
    place.ariaBusy = "true";
    const shown = await work().then(draw, (error) => el("p.apply-warning", { role: "alert" }, error.message));
    if (turn !== newest) return;
    place.ariaBusy = "false";
    fill(place, shown);
  };
}

function fileSection(host, ask) {
  const answer = el(".apply-answer", { "data-testid": "new-rows", "aria-live": "polite" });
  const show = latestOnly(answer);
  const take = (file) => {
    const { largestFile } = host.setup;
    fill(answer, `Reading ${file.name}…`);
    const work = async () => {
      if (file.size > largestFile)
        throw new Error(`${file.name} is larger than the limit of ${Math.round(largestFile / 2 ** 20)} MB.`);
      const name = await host.channel.upload(file, true);
      return { name, ...(await ask({ file: name })) };
    };
    show(work, (found) => manyRows(found, download(found.name)));
  };
  const download = (file) => {
    const status = el("span.hint", { role: "status" });
    const saved = ({ name, bytes }) => {
      save(name, new Blob([bytes]));
      return `Saved as ${name}.`;
    };
    const work = () => latestOnly(status)(() => ask({ file, download: true }), saved);
    return [button(".offer", "Download the predictions", work), status];
  };
  const chosen = () => {
    if (input.files.length) take(input.files[0]);
    input.value = ""; // so that the same file can be chosen again, once it is mended
  };
  const input = el("input", { type: "file", hidden: true, onchange: chosen });
  const hint = el("span.hint", {}, "or drop it here. Columns are matched by name. Your loaded table stays as it is.");
  const choose = button(".offer", "Choose a file", () => input.click());
  return { take, element: el("section", {}, el("h3", {}, "From a file"), el(".row", {}, choose, hint, input), answer) };
}

function manyRows({ summary, header, ours, rows, warnings, flagged, notes }, download) {
  const cell = (tag) => (text, place) => el(place > 0 && place <= ours ? `${tag}.apply-ours` : tag, {}, String(text));
  const line = (cells, place) => [
    el(warnings[place] ? "tr.apply-flagged" : "tr", {}, cells.map(cell("td"))),
    warnings[place] && el("tr.apply-why", {}, el("td"), el("td", { colspan: header.length }, warnings[place])),
  ];
  const table = el("table", {}, el("tr", {}, ["Row", ...header].map(cell("th"))), rows.flatMap(line));
  const onlyFlagged = el("input", { type: "checkbox", onchange: () => table.classList.toggle("ms-apply-only") });
  const count = flagged > 1 ? `${flagged.toLocaleString("en")} flagged rows` : "flagged row";
  return [
    el("p", {}, el("b", {}, summary)),
    el(".apply-table", { tabindex: 0 }, table),
    el(".row", {}, download, flagged > 0 && el("label.tick", {}, onlyFlagged, `Show only the ${count}`)),
    ...notes.map((note) => el("p.hint", {}, note)),
  ];
}

function rowSection(fields, ask) {
  const answer = el(".apply-answer", { "data-testid": "one-row", "aria-live": "polite" });
  const show = latestOnly(answer);
  const inputs = fields.map(({ value, labels }) =>
    labels
      ? el("select.text", {}, [...labels.map((label) => el("option", { value: label }, label)), unknown()])
      : el("input.text", { type: "text", value }),
  );
  const predict = () => show(() => ask({ row: fields.map(({ name }, place) => [name, inputs[place].value]) }), oneRow);
  const field = ({ name, range }, place) =>
    el("label.field", {}, el("span", { title: name }, name), inputs[place], range && el("small.hint", {}, range));
  predict();
  return [el("h3", {}, "Or type one row"), el(".apply-fields", { oninput: predict }, fields.map(field)), answer];
}

const unknown = () => el("option", { value: "" }, "(blank)");

function oneRow({ answers, warning, notes }) {
  const said = ([name, value]) => el("div", {}, el("span.hint", {}, name), el("b", {}, value));
  return [
    el(".apply-said", {}, answers.map(said)),
    warning && el("p.apply-warning", {}, warning),
    ...notes.map((note) => el("p.hint", {}, note)),
  ];
}
