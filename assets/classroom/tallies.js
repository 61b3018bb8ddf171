// The room's answers on the projector: bars for choices and a dot plot for numbers. Each shows the last two votes.

import { el } from "../player/dom.js";
import { prose } from "../player/lesson/prose.js";
import { ticksOf } from "../player/ranges.js";

const BINS = 70;

const lastTwo = (rounds) => rounds.map((replies, place) => ({ replies, number: place + 1 })).slice(-2);
const percent = (share) => `${100 * share}%`;

/** `pick(place)`, if given, is called when a choice is clicked. */
export function bars({ cards, rounds, answer }, pick) {
  const votes = rounds ? lastTwo(rounds) : [];
  const row = (words, place) => {
    const bar = ({ replies, number }) => {
      const count = replies.filter(([choice]) => choice === place).length;
      const share = count / (replies.length || 1);
      return el(
        ".tally",
        { "data-earlier": String(number < rounds.length) },
        el("span.track", {}, el("span", { style: `width: ${percent(share)}` })),
        el("b", {}, `${Math.round(100 * share)}%`),
        el("small", {}, String(count)),
      );
    };
    const attributes = { "data-right": String(answer?.[0][0] === place) };
    const clickable = pick && { type: "button", onclick: () => pick(place) };
    const tag = pick ? "button.option" : ".option";
    return el(tag, { ...attributes, ...clickable }, el(".words", {}, prose(words)), votes.map(bar));
  };
  const heads = votes.length > 1 && votes.map(({ number }) => el("small", {}, `Vote ${number}`));
  const head = heads && el(".option", {}, el("span"), heads);
  return el(".bars", { "data-votes": votes.length }, head, cards[0].ask.choices.map(row));
}

/** One wild answer must not squash the rest into a corner, so the axis ends well short of it. */
function spanOf(values, answer) {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [0.2, 0.8].map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
  const reach = 3 * (high - low || Math.abs(high) || 1);
  const near = sorted.filter((value) => low - reach <= value && value <= high + reach);
  const ends = [low, ...near, ...(answer?.[0] ?? []).filter((end) => end !== null)];
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const unanimous = near[0] === near.at(-1);
  const margin = Math.max(0.08 * (most - least), unanimous ? Math.abs(most) / 2 || 1 : 0);
  return [least - margin, most + margin];
}

export function dotPlot({ cards, rounds, answer }) {
  const votes = lastTwo(rounds);
  const [low, high] = spanOf(
    votes.flatMap(({ replies }) => replies.flat()),
    answer,
  );
  const across = (value) => Math.min(Math.max((value - low) / (high - low), 0), 1);
  const stacksOf = ({ replies }) => {
    const stacks = new Map();
    for (const [value] of replies.filter(([value]) => low <= value && value <= high)) {
      const bin = Math.round(across(value) * BINS);
      stacks.set(bin, [...(stacks.get(bin) ?? []), value]);
    }
    return [...stacks.values()];
  };
  const tallest = Math.max(1, ...votes.flatMap(stacksOf).map(({ length }) => length));
  const row = (vote) => {
    const stack = (values) =>
      el(
        ".stack",
        { style: `left: ${percent(across(values[values.length >> 1]))}; --count: ${values.length}` },
        values.map((_, place) => el("i", { style: `--place: ${place}` })),
        values.length > 2 &&
          values.length >= tallest / 8 &&
          stacksOf(vote).length < 16 &&
          el("small", {}, String(values.length)),
      );
    const [below, above] = [(value) => value < low, (value) => value > high].map(
      (test) => vote.replies.flat().filter(test).length,
    );
    const left = [votes.length > 1 && `Vote ${vote.number}`, below && `← ${below} lower`].filter(Boolean).join("  ");
    return el(
      ".dots",
      { "data-earlier": String(vote.number < rounds.length) },
      el("p", {}, el("small", {}, left), el("small", {}, above ? `${above} higher →` : "")),
      stacksOf(vote).map(stack),
    );
  };
  const [from, to] = answer ? [across(answer[0][0] ?? -Infinity), across(answer[0][1] ?? Infinity)] : [0, 0];
  const ticks = ticksOf({}, [low, high], 8).map(([place, label]) =>
    el("small", { style: `left: ${percent(across(place))}` }, label),
  );
  return el(
    ".dot-plot",
    { role: "img", "aria-label": "The room's answers", style: `--tallest: ${tallest}; --votes: ${votes.length}` },
    answer && el(".answer-band", { style: `left: ${percent(from)}; width: ${percent(to - from)}` }),
    votes.map(row),
    el(".ticks", {}, ticks),
    el("small.unit", {}, [cards[0].ask.unit, answer && "(green marks the answer)"].filter(Boolean).join(" ")),
  );
}
