// The browser's copy of the lecturer's playlist, which outlives a reload. It never holds an uploaded file.

const KEY = "mlscope-playlist";

/** What this tab last saw of its session and of the store. Anything else in the store came from another tab. */
let seen = { token: "", text: "", stored: "" };

export function readKept() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return ""; // storage is switched off: the playlist lasts as long as the tab's session
  }
}

export function writeKept(text) {
  try {
    localStorage.setItem(KEY, text);
  } catch {}
}

/** Take news in the store to the server with `report`; or else store the session's `text`, if the user `edited` it. */
export function keep({ token, text, edited }, report) {
  const stored = readKept();
  const news = stored && stored !== text && (seen.token !== token || seen.stored !== stored);
  if (news) report(stored);
  else if (edited && text !== seen.text) writeKept(text);
  seen = { token, text, stored: readKept() };
}
