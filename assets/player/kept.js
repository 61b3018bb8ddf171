// What the browser keeps across a reload: the lecturer's playlist and the Details switch. Never an uploaded file.

const KEY = "mlscope-playlist";

/** What this tab last saw of its session and of the store. Anything else in the store came from another tab. */
let seen = { token: "", text: "", stored: "" };

export function readKept(key = KEY) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return ""; // storage is switched off: the playlist lasts as long as the tab's session
  }
}

export function writeKept(text, key = KEY) {
  try {
    localStorage.setItem(key, text);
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
