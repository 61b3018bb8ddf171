"""A file's task, as a sentence with menus."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

RNG, ROW = np.random.default_rng(0), np.arange(120)
SHIP = pd.DataFrame(
    {
        "PassengerId": ROW + 1, "Survived": RNG.integers(0, 2, 120), "Name": [f"<b>{row}" for row in ROW],
        "Sex": RNG.choice(["male", "female"], 120), "Age": RNG.integers(1, 70, 120),
        "Fare": RNG.uniform(5, 90, 120).round(2), "Embarked": RNG.choice(list("SCQ"), 120),
    }
).to_csv(index=False).encode()  # fmt: skip


def test_the_sentence_corrects_the_task_for_every_page(tab):
    tab.open("classification?view=boundary")
    with tab.new_run():
        tab.upload("ship.csv", SHIP)
    task = tab.page.get_by_test_id("task")
    expect(tab.control("target").locator("select")).to_have_value("Survived")
    expect(task).to_contain_text("(a guess) from 4 columns, testing on a random quarter.")
    with tab.new_run():
        tab.control("target").locator("select").select_option("Sex")
    expect(task).not_to_contain_text("a guess")
    task.get_by_role("button", name="4 columns").click()
    with tab.new_run():
        tab.page.get_by_role("button", name="Use PassengerId").click()
    task.get_by_role("button", name="a random quarter").click()
    with tab.new_run():
        tab.page.get_by_role("button", name="In order").click()
    expect(task).to_contain_text("from 5 columns, testing on the last quarter.")

    tab.page.get_by_role("link", name="Clustering").click()
    tab.page.locator('[data-view="clustering/points"]').click()
    expect(task).to_contain_text("Use 5 columns, and set aside Sex")
    tab.settle()
    assert tab.linked()["target"] == "Sex"
    tab.page.get_by_role("link", name="Data", exact=True).click()
    tab.page.get_by_role("combobox", name="Predict").fill("Embarked")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("button", name="4 columns")).to_be_visible()
    tab.page.get_by_role("link", name="Classify").click()
    expect(task).to_contain_text("Predict Embarked")
