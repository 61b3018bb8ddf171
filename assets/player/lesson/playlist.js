// The browser's copy of the lecturer's playlist. Its text names each carried file by digest; IndexedDB holds the files.

import { readKept, writeKept } from "../kept.js";

const KEY = "mlscope-playlist";

/** What this tab last saw of its session and of the store. Anything else in the store came from another tab. */
let seen = { token: "", text: "", stored: "" };
let queue = Promise.resolve();

/** @returns {Promise<any>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function files(use) {
  const opening = indexedDB.open("mlscope");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await done(opening);
  const transaction = database.transaction("files", "readwrite");
  const request = use(transaction.objectStore("files"));
  await done(transaction).finally(() => database.close());
  return request.result;
}

function digestsIn(text) {
  try {
    return JSON.parse(text).files.flatMap(({ digest }) => digest ?? []);
  } catch {
    return []; // the server says what is wrong with it
  }
}

async function post(path, token, body) {
  const answer = await fetch(`mlscope/${path}`, { method: "POST", headers: { "x-workspace": token }, body });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.arrayBuffer();
}

/** The kept text, once the server has the files that it names. */
export async function handOver(token) {
  const text = readKept(KEY);
  for (const digest of digestsIn(text)) {
    const content = await files((store) => store.get(digest)).catch(() => null);
    if (content) await post("kept", token, content);
  }
  return text;
}

/** The files go in first, so that another tab never finds a text without them. The text is kept even if they fail. */
export async function store(text, token) {
  const [before, wanted] = [digestsIn(readKept(KEY)), digestsIn(text)];
  try {
    for (const digest of wanted.filter((each) => !before.includes(each))) {
      const content = await post("carried", token, digest);
      await files((store) => store.put(content, digest));
    }
  } catch {
    throw new Error("This browser could not store the carried file, so download your playlist to keep it.");
  } finally {
    writeKept(text, KEY);
  }
  for (const digest of before.filter((each) => !wanted.includes(each))) await files((store) => store.delete(digest));
}

/** Take news in the store to the server with `report`; or else store the session's `text`, if the user `edited` it. */
export function keep({ token, text, edited }, report, warn) {
  const turn = async () => {
    const [stored, last] = [readKept(KEY), seen];
    const news = stored && stored !== text && (last.token !== token || last.stored !== stored);
    if (news) report(await handOver(token));
    const writing = !news && edited && text !== last.text;
    seen = { token, text, stored: writing ? text : stored };
    if (writing) await store(text, token);
  };
  queue = queue.then(turn).catch(({ message }) => warn(message));
}
