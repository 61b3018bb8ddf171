import html

import numpy as np
import pandas as pd

import mlscope
from mlscope.dashboard.scene.files import content_of
from mlscope.dashboard.views.catalogue import find_view

NAME = "</script><img src=x onerror=alert(1)>$pictures"


def report_of(scene):
    return content_of(next(each for each in scene.downloads if each.filename == "report.html")).decode()


def test_the_report_tells_the_experiment_and_keeps_names_as_text(tmp_path):
    x = np.random.default_rng(0).normal(size=(3, 100))
    data = pd.DataFrame({"id": range(100), NAME: x[0], "y": x[0] + x[1]})
    run = mlscope.estimation.predict(data, target="y", models=["ridge"])
    run.save(tmp_path / "wine.html", "report")
    page, found = (tmp_path / "wine.html").read_text("utf-8"), run.results
    low, high = found["test_interval"]
    assert f"scores {found['test_score']:.3f} (95% interval {low:.3f} to {high:.3f})".replace("-", "−") in page
    assert "“id”: an identifier" in page and "The test set is 20 rows" in page
    assert "<img" not in page and page.count("</script>") == 3 and html.escape(NAME[:30]) in page
    run.save(tmp_path / "player.html")
    assert "The split" not in (tmp_path / "player.html").read_text("utf-8")


def test_nothing_that_is_taken_away_has_the_score_of_a_sealed_test():
    view, texts = find_view("estimation/predict"), {"sample": "diabetes", "models": "ridge", "measure": "rmse"}
    sealed, opened = view.finished(view.settings(texts)), view.scene(texts)
    score = opened.results()["test_score"]
    assert f"scores {score:.2f}" in report_of(opened)
    assert "still sealed" in report_of(sealed) and f"{score:.2f}" not in report_of(sealed).partition("<script")[0]
    assert not any(str(score).encode() in content_of(each) for each in sealed.downloads)
