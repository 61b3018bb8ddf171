// A clicker has three buttons. The one that would blank the screen opens the Class menu, and then chooses in it.

const CHOOSE = ["b", "."]; // what that button sends, by make
const MOVES = { PageDown: 1, PageUp: -1 };

/** In a dialog of the class `ms-steered`, the other two go round its buttons. */
export function steerDialogs({ element, listening }, openMenu) {
  const pressed = (event) => {
    const { key, target } = event;
    const typing = target.matches?.("input:not([type=range], [type=checkbox], [type=radio]), textarea, select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const box = element.querySelector("dialog[open]");
    const buttons = box?.matches(".ms-steered") ? [...box.querySelectorAll("button")] : [];
    const at = buttons.indexOf(target);
    if (CHOOSE.includes(key) && !box) openMenu();
    else if (CHOOSE.includes(key) && at >= 0) target.click();
    else if (key in MOVES && buttons.length) buttons.at((at + MOVES[key]) % buttons.length).focus();
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", pressed, { signal: listening.signal });
}
