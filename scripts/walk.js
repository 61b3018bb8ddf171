// The half of walk.py that runs in the page. It measures every word where the browser or a canvas really put it.

{
  const pens = CanvasRenderingContext2D.prototype;
  const after = (name, note) => {
    const original = pens[name];
    pens[name] = function (...given) {
      original.apply(this, given);
      note(this, ...given);
    };
  };
  after("clearRect", (pen) => (pen.canvas.words = []));
  after("drawImage", (pen, source) => pen.canvas.words?.push(...(source.words ?? [])));
  after("fillText", (pen, text, x, y) => {
    const [ink, turn] = [pen.measureText(text), pen.getTransform()];
    const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
    // Slanted text is followed letter by letter, since one box around it would be mostly empty.
    const pieces = Math.abs(turn.b) > 0.01 ? text.length : 1;
    const width = (ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight) / pieces;
    const word = {};
    for (let piece = 0; piece < pieces; piece++) {
      const left = x - ink.actualBoundingBoxLeft + piece * width;
      const corners = [left, left + width].flatMap((u) => [top, bottom].map((v) => turn.transformPoint({ x: u, y: v })));
      const [xs, ys] = ["x", "y"].map((axis) => corners.map((corner) => corner[axis] / devicePixelRatio));
      const box = { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
      pen.canvas.words?.push({ text, word, ...box });
    }
  });
}

const shows = (element) => element.checkVisibility({ visibilityProperty: true });

function* wordsIn(root) {
  const [walker, range] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), document.createRange()];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [element, text] = [node.parentElement, node.textContent.trim()];
    if (!text || element.closest(".ms-spoken, option, .js-plotly-tester") || !shows(element)) continue;
    range.selectNodeContents(node);
    // A line's box is taller than its letters. Parts of one formula may rightly overhang each other.
    const turned = element.closest(".g-ytitle");
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const [dx, dy] = turned ? [0.2 * (right - left), 0] : [0, 0.2 * (bottom - top)];
      const box = { left: left + dx, right: right - dx, top: top + dy, bottom: bottom - dy };
      if (right > left) yield { text, element, word: element.closest("math") ?? node, ...box };
    }
  }
  for (const element of root.querySelectorAll(".ms-plot-area > canvas")) {
    const { x, y } = element.getBoundingClientRect();
    for (const { left, right, top, bottom, ...rest } of shows(element) ? (element.words ?? []) : [])
      yield { ...rest, element, left: left + x, right: right + x, top: top + y, bottom: bottom + y };
  }
}

/** "clipped" if part of a word is lost, "away" if it is in a list that is meant to scroll, and out of sight. */
function fate(word, phone) {
  const outside = (box, from, to) => word[from] < box[from] - 1.5 || word[to] > box[to] + 1.5;
  for (let holder = word.element; !holder.matches(".ms-app"); holder = holder.parentElement) {
    const { overflowX, overflowY, display } = getComputedStyle(holder);
    if (display === "contents" || (overflowX === "visible" && !holder.matches(".ms-panel"))) continue;
    const box = holder.getBoundingClientRect();
    if (outside(box, "left", "right")) return phone && overflowX === "auto" ? "away" : "clipped";
    if (outside(box, "top", "bottom")) return overflowY === "auto" && !word.element.closest(".ms-lesson") ? "away" : "clipped";
  }
  const screen = { left: 0, right: innerWidth, top: 0, bottom: innerHeight };
  return outside(screen, "left", "right") || (!phone && outside(screen, "top", "bottom")) ? "clipped" : "";
}

/** What is on top of a word, if that is something opaque which it is no part of. */
function coverOf({ element, left, right, top, bottom }) {
  for (const other of document.elementsFromPoint((left + right) / 2, (top + bottom) / 2)) {
    if (other.contains(element) || element.contains(other)) return null;
    if (getComputedStyle(other).backgroundColor !== "rgba(0, 0, 0, 0)") return other;
  }
}

/** What is wrong on screen, and what the player had to leave out or shorten to keep it right. */
window.inspect = () => {
  const [root, phone] = [document.querySelector(".ms-screen"), innerWidth <= 760];
  const [faults, remarks, seen] = [new Set(), new Set(), []];
  const place = (element) => element.closest("[data-panel]")?.dataset.panel ?? element.closest("[class^=ms-]").className;
  const named = ({ text, element }) => `“${text.slice(0, 40)}” (${place(element)})`;
  const sticky = (element) => element.closest(phone ? "th, .ms-transport" : "th");
  for (const word of wordsIn(root)) {
    const lost = fate(word, phone);
    if (lost === "clipped") faults.add(`clipped: ${named(word)}`);
    if (lost) continue;
    // What sticks to an edge lies over whatever scrolls beneath it.
    const cover = coverOf(word);
    if (cover && !sticky(cover)) faults.add(`covered: ${named(word)} by ${cover.className}`);
    if (!cover) seen.push(word);
  }
  seen.sort((a, b) => a.top - b.top);
  for (const [i, a] of seen.entries()) {
    for (let j = i + 1; j < seen.length && seen[j].top < a.bottom - 1.5; j++) {
      const b = seen[j];
      const meet = Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 && b.bottom - b.top > 1.5;
      if (meet && a.word !== b.word && !sticky(a.element) === !sticky(b.element)) faults.add(`overlap: ${named(a)} and ${named(b)}`);
    }
  }
  for (const area of root.querySelectorAll(".ms-plot-area, .ms-grid-area")) {
    if (!shows(area)) continue;
    if (area.clientHeight < (area.matches(".ms-plot-area") ? 56 : 30)) faults.add(`squeezed: ${place(area)} is ${area.clientHeight} px high`);
    const canvas = area.querySelector(":scope > canvas");
    if (canvas && Math.abs(canvas.height / devicePixelRatio - area.clientHeight) > 1) remarks.add(`${place(area)} was drawn before its size settled`);
    if (area.wanting?.length) remarks.add(`no room in ${place(area)} for: ${area.wanting.slice(0, 5).join(" | ")}`);
    if (area.scrollHeight > area.clientHeight + 4 && area.matches(".ms-grid-area:not(:has(tr:nth-child(14)))")) remarks.add(`${place(area)} has to be scrolled`);
  }
  return { faults: [...faults], remarks: [...remarks] };
};

const player = () => [...document.querySelectorAll("div")].find((each) => each.mlscope).mlscope;
const answers = [];

/** Ask for a picture, or for a lesson by its place, and keep the answer so that it can be shown again at once. */
window.fetchCase = async (wanted) => {
  const host = await player();
  if (wanted.view) host.open(wanted);
  else host.lesson.go(wanted.lesson, wanted.step);
  await host.settled();
  if (!host.trouble.hidden) throw new Error(`${JSON.stringify(wanted)}: ${host.trouble.textContent}`);
  answers.push(host.state);
  return !host.stage.details.hidden;
};

window.showCase = async ({ place, lecture, detailed, asking, beside, share }) => {
  const [host, answer] = [await player(), answers[place]];
  const { stage, lesson } = host;
  // Each of these steps would draw the stage, and once is enough.
  stage.refresh = stage.draw = () => {};
  stage.sweep.touring = true;
  stage.detailed = detailed;
  stage.workings.wanted = beside;
  if (lecture !== host.lecturing) host.setLecture(lecture);
  if (lesson) Object.assign(lesson, { open: () => {} }).go(answer.lesson, answer.step);
  stage.subject = null;
  host.received(answer);
  lesson?.finishing();
  stage.finish();
  host.settle();
  if (lesson?.step.conceals && !asking) lesson.setRevealed(true);
  delete stage.refresh;
  delete stage.draw;
  if (!asking) stage.timeline.load(stage.timeline.frames, 1, Math.round(share * stage.last));
  stage.refresh();
  return window.inspect();
};
