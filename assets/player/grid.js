// A Grid panel: a table whose rows follow the timeline.

import { el, fill } from "./dom.js";
import { PanelHead } from "./head.js";
import { aliveAt, at, idsOf, perItem } from "./values.js";

/** A name such as bill_length_mm may wrap, so that a narrow table keeps its last column in sight. */
const breakable = (name) => name.split(/(?<=_)/).flatMap((part, i) => (i ? [el("wbr"), part] : [part]));

export class GridPanel {
  constructor(stage) {
    this.stage = stage;
    this.head = new PanelHead(stage);
    this.names = el("tr");
    this.body = el("tbody");
    this.area = el(
      ".grid-area",
      { tabindex: 0, role: "group" },
      el("table", {}, el("thead", {}, this.names), this.body),
    );
    this.element = el(".panel.table", {}, this.head.element, this.area);
    this.observer = new ResizeObserver(() => {
      if (!this.grid) return;
      this.head.fit([this.element.clientWidth, this.element.clientHeight]);
      this.fit();
    });
    this.observer.observe(this.element);
    const spot = ({ target }) => {
      const cell = target.closest("td");
      return cell && { x: cell.cellIndex, item: idsOf(this.grid, stage.moment)(cell.parentElement.sectionRowIndex) };
    };
    const choose = (event) => {
      if (spot(event) && this.grid.on_click && stage.live) stage.act(this.grid.on_click, spot(event));
    };
    this.body.addEventListener("click", choose);
    this.body.addEventListener("keydown", (event) => event.key === "Enter" && choose(event));
    this.body.addEventListener("pointerover", (event) => {
      stage.hover(this.grid.link && spot(event) ? { link: this.grid.link, id: spot(event).item } : null);
    });
    this.body.addEventListener("pointerleave", () => stage.hover(null));
  }

  set(grid) {
    this.grid = grid;
    fill(
      this.names,
      grid.header.map((name) => el(name ? "th" : "td", { scope: name ? "col" : null }, breakable(name))),
    );
    this.element.classList.toggle("ms-unrevealed", this.stage.concealed && !grid.given);
    this.element.classList.toggle("ms-clickable", Boolean(grid.on_click && this.stage.live));
  }

  forget() {}

  arrange() {
    this.followed = null;
  }

  draw() {
    const { grid, body } = this;
    const { moment, hovered, concealed, theme } = this.stage;
    this.area.ariaLabel = this.head.draw() || "Table";
    const rows = concealed && !grid.given ? [] : at(grid.rows, moment);
    const [alive, id, swatch] = [aliveAt(grid, moment), idsOf(grid, moment), perItem(grid.swatches, moment)];
    const lit = concealed ? null : at(grid.lit, moment);
    let newest = null;
    while (body.rows.length > rows.length) body.deleteRow(-1);
    rows.forEach((texts, r) => {
      if (!body.rows[r] && grid.born && !alive(r) && !rows.some((_, later) => later > r && alive(later))) return;
      const row = body.rows[r] ?? body.insertRow();
      if (row.hidden === alive(r)) row.hidden = !alive(r);
      if (row.hidden) return;
      while (row.cells.length > texts.length) row.deleteCell(-1);
      texts.forEach((text, c) => {
        const cell = row.cells[c] ?? row.insertCell();
        const colour = c === 0 && swatch(r) ? theme.colour(swatch(r)) : "";
        if (cell.shown !== colour + text) fill(cell, colour && el("span.swatch"), String(text));
        if (colour) cell.firstChild.style.backgroundColor = colour;
        cell.shown = colour + text;
        cell.classList.toggle("ms-lit", Boolean(lit?.data?.[lit.shape.length > 1 ? r * texts.length + c : r]));
        cell.classList.toggle("ms-wordy", String(text).length > 16);
        if (grid.on_click) cell.tabIndex = 0;
      });
      row.classList.toggle("ms-hovered", Boolean(grid.link) && hovered?.link === grid.link && hovered?.id === id(r));
      if (grid.born || (!newest && lit?.shape?.length === 1 && lit.data[r])) newest = row;
    });
    if (!this.stage.timeline.playing || this.area.scrollWidth > this.area.clientWidth) this.fit();
    if (newest && newest !== this.followed) this.follow(newest);
  }

  /** Make every column fit, and every row if that can be done: with smaller type, and then by wrapping the cells. */
  fit() {
    const { area, head, stage } = this;
    const room = [area.offsetWidth, area.offsetHeight, head.fontSize, this.body.textContent.length].join();
    if (room === this.room) return;
    this.room = room;
    const sizes = Array.from({ length: head.fontSize - stage.theme.leastFont + 1 }, (_, less) => head.fontSize - less);
    const fits = (wrap, rows) => (size) => {
      area.style.fontSize = `${size}px`;
      area.classList.toggle("ms-tight", wrap);
      return area.scrollWidth <= area.clientWidth && (!rows || area.scrollHeight <= area.clientHeight);
    };
    const short = !this.grid.born && this.body.rows.length * stage.theme.leastFont * 1.3 < area.clientHeight;
    const ways = [...(short ? [fits(false, true), fits(true, true)] : []), fits(false, false), fits(true, false)];
    ways.some((way) => sizes.some(way));
  }

  /** Scroll just far enough to keep the newest row in sight. */
  follow(row) {
    this.followed = row;
    const { area } = this;
    const bottom = row.offsetTop + row.offsetHeight;
    if (bottom > area.scrollTop + area.clientHeight || row.offsetTop < area.scrollTop + row.offsetHeight) {
      area.scrollTop = bottom - area.clientHeight;
    }
  }

  dispose() {
    this.observer.disconnect();
  }
}
