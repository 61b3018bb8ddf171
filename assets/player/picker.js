// The data control: samples picked by their thumbnails, the user's own file, or painted points.

import { button, dialog, el, fill } from "./dom.js";

export function sourcePicker({ samples, suggested, kinds, paintable, upload, uploads }, host) {
  const catalogue = host.setup.samples;
  const thumbnail = (name) =>
    host.page.thumbnail
      ? el("img", { src: host.page.thumbnail(name), alt: "", loading: "lazy" })
      : el(".glyph", {}, "▦");
  const wanted = kinds.join(" or ");
  const file = el("input", {
    type: "file",
    hidden: true,
    accept: kinds.includes("table") ? null : "image/*,.heic,.heif,.avif",
  });
  file.addEventListener("change", () => {
    if (file.files.length) host.upload(file.files[0]);
    file.value = "";
  });
  let current = "";
  const browse = () => {
    const card = (name, picture, title, about, credit = "") => {
      const pick = () => {
        box.close();
        host.change(name === "upload" ? { sample: name, upload: title } : { sample: name });
      };
      const face = [picture, el("b", {}, title), el("span", {}, about), el("small", {}, credit)];
      return button(".card", face, pick, {
        "data-sample": name,
        "aria-pressed": String(name === current && (name !== "upload" || title === upload)),
      });
    };
    const sampleCard = (name) =>
      card(name, thumbnail(name), catalogue[name].title, catalogue[name].description, catalogue[name].credit);
    const own = [
      ...uploads.map((name) => card("upload", el(".glyph", {}, "↑"), name, "Your own file.")),
      paintable && card("painted", el(".glyph", {}, "✎"), "Paint points", "Draw, drag and erase your own."),
    ];
    const others = samples.slice(suggested);
    const box = dialog(
      host.element,
      "Choose data",
      el(".cards", {}, own, samples.slice(0, suggested).map(sampleCard)),
      others.length > 0 && [el("h3", {}, "Other samples"), el(".cards", {}, others.map(sampleCard))],
    );
  };
  const face = button(".source", null, browse, { "aria-haspopup": "dialog" });
  const show = (name) => {
    if (name === current) return;
    current = name;
    const [glyph, title] = name === "upload" ? ["↑", upload ?? "Your file"] : ["✎", "Painted points"];
    const sample = catalogue[name];
    fill(face, sample ? thumbnail(name) : el(".glyph", {}, glyph), el("span", {}, sample?.title ?? title));
    face.title = sample ? `${sample.description} ${sample.credit}` : title;
  };
  return {
    input: face,
    aside: el(
      "span",
      {},
      button(".link", `Upload a ${wanted}`, () => file.click()),
      file,
    ),
    show,
  };
}
