"""Getting in: a lost connection, and assistive technology."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def test_a_dropped_connection_comes_back_with_the_same_scene(tab):
    tab.page.add_init_script(
        """window.lines = [];
        window.WebSocket = class extends WebSocket { constructor(...parts) { super(...parts); lines.push(this) } }"""
    )
    tab.open("clustering?view=image")
    tab.type_in("k", "3")
    tab.seek(2)
    before = tab.page.locator(".ms-caption").inner_text()
    said = tab.page.locator(".ms-progress [role=status]").evaluate(
        """status => new Promise(resolve => {
            new MutationObserver(() => resolve(status.textContent)).observe(status, {childList: true});
            lines.splice(0).forEach(line => line.close());
        })"""
    )
    assert "connection" in said
    expect(tab.page.locator(".ms-trouble")).to_be_hidden()
    tab.settle()
    assert (tab.page.locator(".ms-caption").inner_text(), tab.linked()["k"]) == (before, "3")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("address", ["optimization", "classification", "clustering?view=image"])
def test_no_serious_accessibility_fault_in_the_player(new_tab, address, scheme):
    tab = new_tab(color_scheme=scheme)
    tab.open(address)
    tab.page.get_by_text("More", exact=True).click()
    tab.page.add_script_tag(path=AXE)
    faults = tab.page.evaluate("axe.run('.ms-app').then(report => report.violations)")
    serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious] == []
