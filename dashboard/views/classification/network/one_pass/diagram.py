"""Units that fill with their response on the way forward, and with their error δ on the way back."""

from dataclasses import replace

import numpy as np

from ......engine.arrays import Vector
from ......engine.classification.studies.one_pass import OnePass
from .....scene import Changes, Frames, Gesture, Lines, Plot, Points, Text, Track, marks, theme
from ...shared.diagram import HEIGHT, MOST_DRAWN, SIGN_KEYS, SIGNS
from ..layout import diagram_of
from .words import figure


class PassDiagram:
    """Layer l responds in frame l. Then comes the loss, each layer's error from last to first, and the update."""

    def __init__(self, sent: OnePass, unit: int) -> None:
        diagram = diagram_of(sent.fit, with_unused=False)
        self.diagram = diagram = replace(diagram, top=HEIGHT - 7, left=diagram.left + 4, right=diagram.right - 4)
        self.sent, self.depth = sent, sent.depth
        # Boxes are wider than tall, to hold a number.
        self.stretch = min(max(1.55, 15 / diagram.pitch), (diagram.columns[1] - diagram.columns[0]) / diagram.pitch)
        self.frame = np.arange(2 * self.depth + 3)[:, None]
        self.responds = diagram.layer
        self.gets_error = np.where(diagram.layer > 0, 2 * self.depth + 2 - diagram.layer, len(self.frame))
        self.watched = diagram.place == np.minimum(unit, np.take(diagram.counts, diagram.layer)) - 1

    def plot(self) -> Plot:
        diagram, study = self.diagram, self.sent.fit
        headings = ["Inputs", *(f"Layer {layer}" for layer in range(1, self.depth)), "Output"]
        tracks = [
            *self._links(),
            *self._units(),
            *diagram.end_labels(
                study.feed.input_names[:MOST_DRAWN], study.feed.output_names[:MOST_DRAWN], self.stretch
            ),
            Text(marks.xy(diagram.columns, HEIGHT - 3), headings, colour=theme.MUTED, given=True),
        ]
        titles = ["Forward pass → each unit's activation"] * (self.depth + 2)
        titles += ["← Backward pass: each unit's error, δ"] * self.depth
        titles.append("Update: each weight moves against δ × its input")
        return diagram.plot("network", Frames(titles), tracks, SIGN_KEYS)

    def _links(self) -> list[Track]:
        diagram, frame, (source, target, parameter) = self.diagram, self.frame, self.diagram.links
        forward, backward = frame == self.responds[target], frame == self.gets_error[source]
        update = frame == frame.max()
        featured = (forward | (update & (diagram.layer[target] == 1))) & self.watched[target]
        featured |= backward & self.watched[source]
        weights = self.sent.parameters[parameter]
        lines = Lines(
            diagram.curves(self.stretch)[:, [0, -1]],
            group=weights > 0,
            palette=SIGNS,
            width=1.2 + 3.5 * np.tanh(np.abs(weights) / 2.5),
            opacity=Frames(np.where(featured, 1, np.where(forward | backward | update, 0.35, 0.16)), glide=True),
            hover={"weight": weights, "slope of the loss": self.sent.gradient[parameter]},
            name="links",
            given=True,
        )
        # Dots wait under the boxes, so they show only while they travel along a link.
        arrived = (frame >= self.responds[target]) & (frame < self.gets_error[source])
        dots = np.where(arrived[..., None], diagram.centres[target], diagram.centres[source])
        return [lines, Points(Frames(dots, glide=True), size=6, colour=theme.ACCENT, name="signals")]

    def _units(self) -> list[Track]:
        diagram, frame, sent = self.diagram, self.frame, self.sent

        def drawn(layers: list[Vector]) -> Vector:
            return np.concatenate([values[:MOST_DRAWN] for values in layers])

        def watch(g: Gesture) -> Changes:
            returning = g.frame > self.depth + 1 and diagram.layer[g.item] > 0
            return {
                "unit": diagram.place[g.item] + 1,
                "frame": (self.gets_error if returning else self.responds)[g.item],
            }

        filled, has_error = frame >= self.responds, frame >= self.gets_error
        responses = np.where(frame > self.depth, drawn([*sent.signals[:-1], sent.prediction]), drawn(sent.signals))
        values = np.where(has_error, drawn(sent.errors), responses)
        texts = np.where(filled, [[figure(value, 2) for value in row] for row in values], "")
        in_focus = self.watched & (diagram.layer > 0) & ((frame == self.responds) | (frame == self.gets_error))
        boxes = marks.boxes(*diagram.squares(self.stretch).T)
        return [
            Lines(boxes, colour=theme.PAPER, fill=1, width=0, given=True),
            Lines(
                boxes,
                group=Frames(np.where(has_error, 2, np.where(filled, values > 0, -1))),
                palette=(*SIGNS, theme.ACCENT),
                fill=Frames(np.where(filled, 0.1 + 0.3 * np.tanh(np.abs(values)), 0.02)),
                width=Frames(np.where(in_focus, 3, 1)),
                on_click=watch,
                name="units",
                given=True,
            ),
            Text(diagram.centres, Frames(texts.tolist()), halo=False, given=True, name="units"),
        ]
