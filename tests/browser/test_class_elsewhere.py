"""A class in Firefox, and behind a real nginx with the manual's configuration. All of it is on loopback."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlscope.scripts.firefox import firefox
from mlscope.tests.classes import class_server

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"
ENTER, PAGE_DOWN = "\ue007", "\ue00f"


def test_a_class_in_firefox(tmp_path):
    with class_server(tmp_path) as lecture, firefox() as browser:
        presenter = browser.page(lecture.presenter_link)
        presenter.open(lecture.root + "lessons?lesson=recipe&step=3")
        presenter.click("button", "Present")
        code = presenter.text("[data-testid=join-code]")
        presenter.type(PAGE_DOWN)
        phone = browser.page(lecture.root, 390, 760)
        phone.click("#code")
        phone.type(code + ENTER)
        phone.click("[data-final=true] .ms-plot-area")
        presenter.text(".ms-answered", "1 of 1")
        for phase in ("closed", "revealed"):
            presenter.type(PAGE_DOWN)
            presenter.wait_for(f"document.querySelector('[data-vote={phase}]')")
        assert "too far down" in phone.text(".ms-nearness")
        presenter.open(lecture.root + "lessons?lesson=recipe&step=6&lecture=true")
        phone.click("[aria-label='Your number']")
        phone.type("4" + ENTER)
        presenter.text(".ms-answered", "1 of 1")
        presenter.click("button", "Close the vote")
        presenter.click(".ms-class button", "Reveal")
        assert phone.text(".ms-verdict") == "Right."
        assert browser.errors == []


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return one.getsockname()[1], other.getsockname()[1]


@contextmanager
def nginx(folder, outer, inner, strips):
    key, certificate = folder / "example.edu.key", folder / "example.edu.crt"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1].replace("/etc/ssl", str(folder))
    site = site.replace("listen 443", f"listen 127.0.0.1:{outer}").replace(":8501", f":{inner}" + "/" * strips)
    site = site.replace("location /ml", "location /ml" + "/" * strips)
    assert f"listen 127.0.0.1:{outer}" in site
    scratch = "".join(f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    (folder / "nginx.conf").write_text(whole)
    program = shutil.which(
        "nginx", path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
    )
    with subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while process.poll() is None and not (folder / "pid").exists():
                time.sleep(0.05)
            yield
        finally:
            process.kill()


@pytest.mark.parametrize("strips", [False, True], ids=["as in the manual", "stripping the path, as JupyterHub does"])
def test_behind_https_under_a_sub_path(tmp_path, new_tab, strips):
    outer, inner = free_ports()
    root = f"https://127.0.0.1:{outer}/ml/"
    with class_server(tmp_path, "--public-url", root, port=inner) as lecture, nginx(tmp_path, outer, inner, strips):
        # A request that left the sub-path would count as one to another site, and fail the test.
        tab, phone = (new_tab(root, ignore_https_errors=True) for _ in range(2))
        assert phone.page.request.get(root + "optimization").status == 403
        tab.page.goto(lecture.presenter_link)
        tab.page.get_by_role("link", name="Watch gradient descent").click()
        tab.settle()
        tab.type_in("learning_rate", "0.02")
        assert tab.linked()["learning_rate"] == "0.02" and tab.page.url.startswith(root + "optimization?")
        tab.open("estimation?view=fit")
        with tab.new_run():
            tab.upload("own.csv", b"x,y\n" + b"".join(b"%d,%d\n" % (n % 11, n * n % 17) for n in range(30)))
        tab.page.get_by_role("link", name="Data", exact=True).click()
        tab.page.locator("input[type=file]").first.set_input_files(
            {"name": "second.csv", "mimeType": "text/csv", "buffer": b"apples,pears\n1,2\n3,5\n4,4\n"}
        )
        expect(tab.page.get_by_text("second.csv").first).to_be_visible()
        tab.open("lessons?lesson=recipe&step=3")
        tab.page.get_by_role("button", name="Present").click()
        tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()
        phone.page.goto(lecture.link)
        expect(phone.player).to_have_attribute("data-final", "true")
        phone.page.mouse.click(*phone.pixel("data", 3, 5))
        expect(tab.page.get_by_test_id("answered")).to_have_text("1 of 1 answered")
        assert phone.page.request.get(root + "mlscope/class/answers.csv").status == 403
        for label in ("Close the vote", "Reveal", "Try it yourselves"):
            tab.page.get_by_test_id("class").get_by_role("button", name=label).click()
        expect(phone.page).to_have_url(re.compile(re.escape(root + "optimization?view=line")))
        phone.settle()
        for each in (tab, phone):
            each.page.close()
