// The browser's copy of the lecturer's playlist, which outlives a reload. It never holds an uploaded file.

const KEY = "mlscope-playlist";

/** The copy as this tab's session last knew it. Anything else in the store was put there by another tab. */
let seen = { token: "", text: "" };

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

/** Store the session's playlist `text`, unless the store holds news, which `report` then takes to the server. */
export function keep({ token, text }, report) {
  const stored = readKept();
  const news = stored && stored !== text && (seen.token !== token || seen.text !== stored);
  if (news) report(stored);
  else if (text) writeKept(text);
  seen = { token, text: readKept() };
}
