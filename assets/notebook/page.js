// Living on a notebook's page: its styles, its theme, its shortcuts, and the boxes that clip its cells.

// How JupyterLab, marimo, VS Code and Colab mark their dark themes.
const DARK = 'body[data-jp-theme-light="false"], body.dark, body.vscode-dark, html[theme="dark"]';

const sheets = new Map();

/** Apply a style sheet where `element` is, which in marimo is a shadow root. The function returned takes it away. */
export function addStyle(element, text) {
  const root = element.getRootNode();
  const owner = root instanceof ShadowRoot ? root : document;
  if (!sheets.has(text)) sheets.set(text, new CSSStyleSheet()).get(text).replaceSync(text);
  const sheet = sheets.get(text);
  if (!owner.adoptedStyleSheets.includes(sheet)) owner.adoptedStyleSheets.push(sheet);
  return () => {
    owner.adoptedStyleSheets = owner.adoptedStyleSheets.filter((other) => other !== sheet);
  };
}

/** Plotly styles the document, which a shadow root does not see. */
export function plotlyStyle() {
  const { sheet } = /** @type {any} */ (document.getElementById("plotly.js-style-global"));
  return Array.from(sheet.cssRules, ({ cssText }) => cssText).join("\n");
}

export function followTheme(player, signal) {
  const read = () => player.setDark(document.querySelector(DARK) !== null);
  // JupyterLab hides everything until the next frame while its theme changes.
  const watcher = new MutationObserver(() => requestAnimationFrame(read));
  for (const part of [document.documentElement, document.body]) watcher.observe(part, { attributes: true });
  signal.addEventListener("abort", () => watcher.disconnect());
  read();
}

/** What was drawn in a hidden tab had no size, and a cell that is out of sight is not told when it gets one back. */
export function redrawInSight({ element, stage }, signal) {
  const watcher = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && stage.refresh());
  watcher.observe(element);
  signal.addEventListener("abort", () => watcher.disconnect());
}

/** While the player has the focus, no key reaches the notebook but the one that saves it. */
export function keepKeys(box, signal) {
  const saving = ({ key, ctrlKey, metaKey }) => key === "s" && (ctrlKey || metaKey);
  // JupyterLab may hear a key before the player does, but leaves alone whatever has this attribute.
  const mark = (event) => box.toggleAttribute("data-lm-suppress-shortcuts", !saving(event));
  addEventListener("keydown", mark, { capture: true, signal });
  box.addEventListener("keydown", (event) => saving(event) || event.stopPropagation());
}

/** A cell confines even what has a fixed position. A popover escapes it, and belongs to the window again. */
function lift(element, lifted) {
  element.popover = lifted ? "manual" : null;
  if (lifted) element.showPopover();
}

export function escapeCell(player) {
  const { element, stage } = player;
  element.addEventListener("pointerenter", () => lift(stage.tooltip, true));
  element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || lift(stage.tooltip, false));
  new MutationObserver(() => {
    if (player.lecturing === Boolean(element.popover)) return;
    lift(stage.tooltip, false);
    lift(element, player.lecturing);
    lift(stage.tooltip, true);
    stage.refresh();
  }).observe(element, { attributeFilter: ["class"] });
}
