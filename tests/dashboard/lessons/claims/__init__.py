"""What the course states, as the engine gives it: one module a chapter, each with two tables by lesson.

CLAIMS has the engine's value for every number typed in a lesson's title, texts and explanations, in the order of
reading, and then in its feedback. A true or false among them is a statement that the lesson makes in words.
ANSWERS has the engine's reply, [number] or [x, y], to each question that asks for a number or a place.
"""

from functools import cache

from mlscope.dashboard.lessons.course import course
from mlscope.dashboard.lessons.numbers import BLANK, facts_of, spelled
from mlscope.dashboard.scene.files import results_of
from mlscope.dashboard.views.catalogue import find_view
from mlscope.dashboard.views.spelling import spell


@cache
def results(view, settings):
    return results_of(find_view(view).scene(dict(settings)))


class Run:
    """A lesson's run. `run["runs.0.value"]` is a result, `run.steps` a setting, and `run(steps=5)` another run."""

    def __init__(self, view, settings):
        self.view, self.settings = view, settings

    def __call__(self, **changes):
        return Run(self.view, self.settings | {key: spell(value) for key, value in changes.items()})

    def __getattr__(self, key):
        return find_view(self.view).settings(self.settings)[key]

    def __getitem__(self, path):
        value = results(self.view, tuple(sorted(self.settings.items())))
        for step in path.split("."):
            value = value[int(step) if isinstance(value, list) else step]
        return value

    def at(self, key, along, place):
        """One entry of the list `key`: the one where the list `along` holds `place`."""
        return self[key][self[along].index(place)]

    def trying(self, key, values, *paths):
        """Each value of a setting, followed by the results that it gives."""
        return [each for value in values for each in (value, *(self(**{key: value})[path] for path in paths))]


def run_of(name):
    return Run(course()[name].view, dict(course()[name].settings))


def right(run):
    return run["train_accuracy"] * run["train_rows"]


def at_step(name, place):
    lesson = course()[name]
    return Run(lesson.view, dict(lesson.settings_at(lesson.steps[place])))


def derivation(name):
    """A lesson's lines of LaTeX, with their numbers filled in."""
    lesson = course()[name]
    for step in (step for step in lesson.steps if step.line):
        view, texts = find_view(lesson.view), lesson.settings_at(step)
        facts = facts_of(view.scene(texts), view.settings(texts))
        yield BLANK.sub(lambda blank, facts=facts: spelled(blank, facts), step.line)
