"""The lessons in a real JupyterLab, started as `make lab` starts it, in headless Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request

import pytest

from tests.kit import ROOT, WORKED
from tools.notebooks import read

pytestmark = pytest.mark.local

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"])), None
)
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@pytest.fixture
def page():
    if not BROWSER and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("there is no Chromium or Chrome on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-quic"])
        yield browser.new_page(viewport={"width": 1400, "height": 1000})
        browser.close()


@pytest.fixture
def lab(tmp_path):
    """The running server's `url` and `token`."""
    home = tmp_path / "jupyter"
    for name, values in SETTINGS.items():
        file = home / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    config = {"LabApp": {"open_browser": False}, "ServerApp": {"ip": "127.0.0.1"}}
    (home / "jupyter_lab_config.json").write_text(json.dumps(config))
    variables = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_RUNTIME_DIR": home, "PYTHONPATH": ROOT}
    command = [sys.executable, "-m", "helpers.cli", "start", tmp_path / "lessons"]
    with subprocess.Popen(command, env=os.environ | variables, start_new_session=True) as server:
        try:
            for _ in range(600):
                time.sleep(0.1)
                if any(home.glob("jpserver-*-open.html")):
                    break
            yield json.loads(next(home.glob("jpserver-*.json")).read_text())
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def test_lesson_4_shows_one_picture_that_follows_the_controls(page, lab):
    from playwright.sync_api import expect

    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(lab["url"] + "api/contents")

    page.goto(f"{lab['url']}lab/tree/{WORKED[3].name}?token={lab['token']}")
    expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar")).to_contain_text(
        "Idle", timeout=90_000
    )
    cell = page.locator(".jp-CodeCell", has_text="explore_basis(").first
    expect(cell.locator(".jp-RenderedImage img")).to_have_count(1)  # the saved picture
    expect(page.locator("mjx-container").first).to_be_attached(timeout=30_000)

    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu-item[data-command="runmenu:run-all"]').click()
    cells = sum(cell.cell_type == "code" for cell in read(WORKED[3]).cells)
    picture = cell.locator("img.widget-image")
    expect(picture).to_have_count(1, timeout=90_000)
    expect(page.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(
        f"[{cells}]:", timeout=90_000
    )
    expect(
        page.locator("[data-mime-type='application/vnd.jupyter.stderr'], mjx-merror")
    ).to_have_count(0)

    def choose_basis():
        cell.locator("select").select_option(label="Gaussian")

    def move_degree():
        cell.get_by_role("slider").first.press("ArrowRight")

    seen = {picture.screenshot()}
    for move in (choose_basis, move_degree):
        before = picture.get_attribute("src")
        move()
        expect(picture).not_to_have_attribute("src", before)
        page.wait_for_function("image => image.complete", arg=picture.element_handle())
        seen.add(picture.screenshot())
        expect(cell.locator(".jp-OutputArea img")).to_have_count(1)
    assert len(seen) == 3


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.name[:2])
def test_exported_html_has_a_picture_for_each_widget(path):
    from bs4 import BeautifulSoup
    from nbconvert import HTMLExporter

    html = BeautifulSoup(HTMLExporter().from_notebook_node(read(path))[0], "html.parser")
    sources = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    cells = zip(sources, html.select(".jp-CodeCell"), strict=True)
    widgets = [cell for source, cell in cells if re.search(r"explore_\w+\(", source)]
    assert widgets
    assert [len(cell.select("img[src^='data:image/png']")) for cell in widgets] == [1] * len(
        widgets
    )
