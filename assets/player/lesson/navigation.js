// The way through the lessons: Back, a menu by chapter, and Next.

import { button, el } from "../dom.js";
import { readProgress } from "./progress.js";

export class Navigation {
  constructor(card) {
    this.card = card;
    this.options = card.lessons.map((_, place) => el("option", { value: place }));
    this.menu = el("select", { "aria-label": "Lesson", onchange: () => card.go(Number(this.menu.value)) });
    let group = this.menu;
    for (const [place, { chapter }] of card.lessons.entries()) {
      if (chapter !== card.lessons[place - 1]?.chapter)
        group = chapter ? this.menu.appendChild(el("optgroup", { label: chapter })) : this.menu;
      group.append(this.options[place]);
    }
    this.back = button(".quiet", "‹ Back", () => card.move(-1));
    this.next = button(".quiet", "Next ›", () => card.move(1));
    this.element = el(".lesson-navigation", {}, this.back, this.menu, this.next);
  }

  draw() {
    const { card } = this;
    const { done } = readProgress();
    for (const [place, { title, name, own }] of card.lessons.entries())
      this.options[place].textContent = own ? `${place + 1}. ${title}` : title + (done.has(name) ? " ✓" : "");
    this.menu.value = card.place;
    this.back.disabled = !card.neighbour(-1);
    this.next.disabled = !card.neighbour(1) || card.mustAnswerFirst;
  }
}
