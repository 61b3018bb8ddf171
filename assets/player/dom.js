// Building elements. Strings always become text nodes, so nothing a user wrote is ever read as markup.

/** @returns {any} */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.map((name) => `ms-${name}`).join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child != null && child !== false && child !== ""));
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  back: "M6 6h2v12H6zM18 6v12l-8.5-6z",
  forward: "M16 6h2v12h-2zM6 6v12l8.5-6z",
  loop: "M5 6h12V3l4 4-4 4V8H7v4H5zM19 18H7v3l-4-4 4-4v3h10v-4h2z",
  enlarge: "M13 4h7v7h-2V7.4l-4 4L12.6 10l4-4H13zM11 20H4v-7h2v3.6l4-4 1.4 1.4-4 4H11z",
  shrink: "M20 11h-7V4h2v3.6l4-4L20.4 5l-4 4H20zM4 13h7v7H9v-3.6l-4 4L3.6 19l4-4H4z",
};

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

export function button(selector, label, onclick, attributes = {}) {
  return el(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/** A modal dialog that removes itself when closed. */
export function dialog(parent, title, ...children) {
  const box = el(
    "dialog.dialog",
    { "aria-label": title, onclose: () => box.remove(), onclick: (event) => event.target === box && box.close() },
    el(
      ".dialog-body",
      {},
      el(
        ".dialog-head",
        {},
        el("h2", {}, title),
        button(".quiet", "Close", () => box.close()),
      ),
      ...children,
    ),
  );
  parent.append(box);
  box.showModal();
  return box;
}

/** Give the keys back to the timeline of the player that holds `part`. */
export function focusPlayer(part) {
  part.closest(".ms-app")?.focus({ preventScroll: true });
}

export function save(name, blob) {
  const address = URL.createObjectURL(blob);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** The longest of some texts. As the `data-longest` of an element of the class "room", it keeps room for them all. */
export const longest = (texts) => texts.reduce((most, text) => (text.length > most.length ? text : most), "");

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
