"""The insides of the neural network, in brief: its links by weight, and its units' responses to the query."""

import numpy as np

from ......engine.classification.activations import ACTIVATIONS
from ......engine.classification.neural.network import Network
from ......engine.classification.penalties import PENALTIES
from ......engine.classification.studies.boundary import Boundary
from .....scene import Code, Frames, Points, Text, theme
from .....scene.words import number, point, short
from ...shared.diagram import MOST_DRAWN, SIGN_KEYS, SIGNS, Diagram
from ...shared.words import network_formula, update_title
from ..settings import BoundarySettings
from ..story import Story, called, names_of


def network_story(study: Boundary, s: BoundarySettings) -> Story:
    run, settings, features = study.run, study.classifier.settings, study.problem.encoder.names
    outputs = names_of(study)[1 if len(study.problem.classes) == 2 else 0 :]
    network = Network((len(features), *settings["hidden"], len(outputs)), ACTIVATIONS[settings["activation"]])
    inputs = min(len(features), MOST_DRAWN)
    diagram = Diagram(network, inputs, range(inputs), left=36, right=120, top=99)
    parameters = run.stack("parameters")
    passes = [network.signals(each, study.query_point[None]) for each in parameters]
    responses = np.array([np.concatenate([signal[0, :MOST_DRAWN] for signal in signals]) for signals in passes])
    first, last = (diagram.centres[diagram.layer == layer] for layer in (0, len(network.sizes) - 1))
    tracks = [
        *diagram.weighted_links(parameters),
        Points(diagram.centres, colour=theme.MUTED, hollow=True, size=15),
        Points(
            diagram.centres, group=Frames(responses > 0), palette=SIGNS, marker=0, size=13, link="unit",
            name="units",
            opacity=Frames(0.1 + 0.9 * np.tanh(np.abs(responses))), hover={"at the query": Frames(responses)},
        ),
        Text(np.add(first, [-4, 0]), [short(name, 12) for name in features[:inputs]], place="left", size=0.9),
        Text(np.add(last, [4, 0]), [short(name, 10) for name in outputs[:MOST_DRAWN]], place="right", size=0.9),
    ]  # fmt: skip
    optimizer, penalty = settings["optimizer"], "no regularisation"
    if settings["penalty"] != "none":
        penalty = f"{settings['penalty'].upper()} regularisation at λ = {number(settings['strength'], 2)}"
    titles = [
        update_title(count, optimizer, settings["batch_size"], len(study.training.used)) for count in run.numbers[1:]
    ]
    captions = [
        f"{title}: the training loss is {number(loss, 3)}, with {penalty}."
        for title, loss in zip(["The weights start at random", *titles], study.training.marks.loss, strict=True)
    ]
    sums = [
        f"Query: the last layer's sums are {point(signals[-1][0, :MOST_DRAWN])}, "
        f"so P({called(study, shares.argmax())}) = {number(shares.max())}"
        for signals, shares in zip(passes, study.query_scores, strict=True)
    ]
    return Story(
        diagram.plot("insides", "Weights, and activations at the query", tracks, SIGN_KEYS),
        captions,
        step_name="Step",
        chart="loss",
        formula=network_formula(settings["penalty"]),
        arithmetic=sums,
        code=Code.of_run(run, Network.forward, Network.backward, PENALTIES[settings["penalty"]].add_slope),
        hint="Drag the query to light up the units. The Neural network view shows what each unit responds to.",
    )
