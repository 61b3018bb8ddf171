// Texts that the browser keeps across a reload. Where storage is switched off or full, they last as long as the tab.

export function readKept(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function writeKept(text, key) {
  try {
    localStorage.setItem(key, text);
  } catch {}
}
