// The plot on a student's device: one frame of the projector's picture, on which to mark a guess.

import { fill } from "../player/dom.js";
import { Stage } from "../player/stage.js";
import { unpack } from "../player/wire.js";
import { drawAnswer, drawOwn } from "./cloud.js";

export async function sketchIn(box, plotly) {
  const page = /** @type {any} */ (window);
  page.mlscopePlotly ??= new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src: plotly, onload, onerror })),
  );
  await page.mlscopePlotly;
  return new Sketch(box);
}

class Sketch {
  constructor(box) {
    this.stage = new Stage(null);
    fill(box, this.stage.element);
  }

  async show(poll, form) {
    const { stage } = this;
    stage.onGuess = ({ x, y }) => {
      stage.guess = null; // the stage's own mark has a label, which on a phone would cover the data
      if (poll.phase === "open") form.set([x, y]);
    };
    stage.annotate = (pen, _, view) => {
      if (poll.answer) drawAnswer(pen, poll.answer, view);
      if (form.reply) drawOwn(pen, form.reply, view);
    };
    if (poll.picture !== this.picture) {
      this.picture = poll.picture;
      const answer = await fetch(`mlscope/class/picture?${poll.picture}`);
      const { scene } = unpack(await answer.arrayBuffer());
      if (poll.picture !== this.picture) return;
      stage.conceal(true, scene.panels[0].name);
      stage.show({ scene, subject: poll.id });
      stage.finish();
    }
    stage.draw();
  }
}
