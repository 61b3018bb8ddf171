"""The Home page's map of learning tasks."""

from ..sheet import Node, tag
from .gallery import picture

THREE_WAYS = "/clustering?view=points&show=three&sample=blobs"

# A picture's name, its title, what the learner gives back, and its link.
SUPERVISED = (
    ("classes", "Classification", "Which class is it?", "/classification?view=boundary&sample=blobs"),
    ("numbers", "Regression", "How much is it?", "/estimation?view=fit&sample=sine"),
)
UNSUPERVISED = (
    ("density", "Density estimation", "Where does data lie?", THREE_WAYS),
    ("projection", "Dimensionality reduction", "Will fewer features do?", THREE_WAYS),
    ("groups", "Clustering", "What belongs together?", THREE_WAYS),
)
CLAIMS = (
    ("Supervised", "Name a penguin's species", "Accuracy on a test set", "A training set of labelled birds"),
    ("Unsupervised", "Repaint a photo in few colours", "Squared error of the colours", "Pixels, with no labels"),
    ("Reinforcement", "Choose an arm", "Reward (wins) per pull", "Its own pulls, and what they paid"),
)
OUTPUTS = (
    ("Transcription", "a photo of a street sign", "“Mill Lane”", "Each letter depends on its neighbours."),
    ("Translation", "“the red house”", "“la casa roja”", "The noun decides the other words' endings."),
    ("Parsing", "“dogs chase cats”", "(dogs (chase cats))", "The parts must fit together as one tree."),
)


def kinds_of_learning() -> Node:
    return tag(
        "section.part",
        tag("h2", "A map of learning tasks"),
        tag("p.lead", "The three kinds of learning differ in the feedback that the learner gets."),
        tag(
            ".kinds",
            _kind("Supervised", "Every example comes with a target: its right answer.", SUPERVISED),
            _kind(
                "Unsupervised", "The examples have no targets. Here are three tasks on the same points.", UNSUPERVISED
            ),
        ),
        id="map",
    )


def task_cards() -> list[Node]:
    header = tag("tr", *(tag("th", name, scope="col") for name in ("Kind", "Task", "Performance", "Experience")))
    rows = (tag("tr", tag("th", kind, scope="row"), *(tag("td", cell) for cell in cells)) for kind, *cells in CLAIMS)
    claims = tag(
        "section.box",
        tag("h3", "Task, performance, experience"),
        tag("p.aside", "A program learns if its performance at a task rises with experience. That can be measured."),
        tag("table", tag("thead", header), tag("tbody", *rows)),
        tag("a.more", "See it on a learning curve", href="/estimation?view=tradeoff&show=learning"),
    )
    examples = (tag("li", tag("b", name), f"{given} → {made}", tag("small", why)) for name, given, made, why in OUTPUTS)
    outputs = tag(
        "section.box",
        tag("h3", "Structured outputs"),
        tag("p.aside", "Some answers are more than a class or a number."),
        tag("ul.outputs", *examples),
        id="outputs",
    )
    return [tag(".pair", claims, outputs)]


def _kind(name: str, feedback: str, tasks: tuple[tuple[str, str, str, str], ...]) -> Node:
    doors = (
        tag("a.door", picture(shot), tag("h4", title), tag("p", asks), href=link) for shot, title, asks, link in tasks
    )
    return tag("section.box", tag("h3", name), tag("p.aside", feedback), tag(".doors", *doors))
