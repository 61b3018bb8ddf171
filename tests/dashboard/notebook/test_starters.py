"""The starter notebooks, and reports, in a real Jupyter kernel."""

import inspect
import runpy
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import mlscope

ROOT = Path(__file__).parents[3]
SOLUTIONS = runpy.run_path(str(ROOT / "tests/engine/exercises/solutions.py"))
WIDGET = "application/vnd.jupyter.widget-view+json"
# Each topic, and what its notebook prints once it is solved.
TOPICS = {
    "optimization": "0.25 [-0.125]",
    "classification": "k = 1: training 100.0%",
    "clustering": "has inertia 16.0",
    "estimation": "degree 12: mean squared error",
    "dimensionality": "99.8% of the variance, led by proline",
}


def executed(sources, folder):
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    NotebookClient(notebook, timeout=300, startup_timeout=120, resources={"metadata": {"path": folder}}).execute()
    return notebook.cells


def printed(*cells):
    return "".join(output.get("text", "") for cell in cells for output in cell.outputs)


def plays(cell):
    return any(WIDGET in output.get("data", {}) for output in cell.outputs)


@pytest.mark.parametrize("topic", TOPICS)
def test_a_notebook_runs_as_it_comes_and_passes_once_it_is_solved(topic, tmp_path):
    notebook = nbformat.read(ROOT / f"assets/notebooks/{topic}.ipynb", 4)
    nbformat.validate(notebook)
    blank = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    exercises = [each for each in mlscope.exercises().values() if each.topic == topic]
    answers = {each.starter.strip(): inspect.getsource(SOLUTIONS[each.name]) for each in exercises}
    assert set(answers) <= set(blank)

    cells = executed([*blank, *(answers.get(source, source) for source in blank)], tmp_path)
    before, after = cells[: len(blank)], cells[len(blank) :]
    for each in exercises:
        place = blank.index(f'mlscope.check("{each.name}", {each.name})')
        assert "not written yet" in printed(before[place])
        assert f"{each.name} is right in all" in printed(after[place])
    assert TOPICS[topic] in printed(*after)
    assert all(plays(cell) for cell in cells if cell.source.startswith("mlscope.check"))
    assert plays(next(cell for cell in cells if f"mlscope.{topic}." in cell.source))
    assert [output.text for cell in cells for output in cell.outputs if output.get("name") == "stderr"] == []


def test_in_a_kernel_an_error_shows_the_cells_line_and_an_endless_loop_is_stopped(tmp_path):
    _, _, error, endless, after = executed(
        [
            "import sys, mlscope",
            "def broken(logits):\n    return logits / total\ndef spins(logits):\n    while True:\n        print(1)",
            "mlscope.check('softmax', broken)",
            "mlscope.check('softmax', spins, seconds=0.3)",
            "print(sys.gettrace(), [f for f in sys._current_frames().values() if f.f_code is spins.__code__])",
        ],
        tmp_path,
    )
    assert "at line 2 of broken:\n    return logits / total" in printed(error)
    assert "had not returned after 0.3 s" in printed(endless)
    assert len(printed(endless)) < 1500
    assert printed(after) == "None []\n"
