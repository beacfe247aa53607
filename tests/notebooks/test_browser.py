"""The lessons in a real JupyterLab, started as `make lab` starts it, in headless Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest
from nbformat.v4 import new_code_cell

from regression_kit.authoring.editions import read
from tests.kit import ROOT, WORKED, code_cells
from tools.notebooks import write

pytestmark = pytest.mark.local

BROWSER = next(
    filter(None, map(shutil.which, ["chromium", "google-chrome", "chromium-browser"])), None
)
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
CONFIG = {
    "LabApp": {"open_browser": False, "extension_manager": "readonly"},
    "ServerApp": {
        "ip": "127.0.0.1",
        "tornado_settings": {"page_config_data": {"buildCheck": False}},
    },
    "LanguageServerManager": {"autodetect": False},
}
HANDLES = ".noUi-handle:visible, .ui-slider-handle:visible"  # in ipywidgets 8, and in 7
WORDS = "Run this cell to move its controls"


@pytest.fixture
def page():
    if not BROWSER and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("there is no Chromium or Chrome on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.set_default_timeout(90_000)
        yield page
        browser.close()


@contextmanager
def lab(folder):
    """Run `start` on folder/lessons, and give the server's `url` and `token`."""
    home = folder / "jupyter"
    for name, values in SETTINGS.items():
        file = home / "lab" / "user-settings" / f"{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    (home / "jupyter_lab_config.json").write_text(json.dumps(CONFIG))
    # It holds the cookie's secret. With a new one, the browser's old cookie would lock it out.
    runtime = home / "runtime"
    variables = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home, "PYTHONPATH": ROOT}
    with socket.create_server(("127.0.0.1", 0)) as free:
        variables["JUPYTER_PORT"] = str(free.getsockname()[1])
    environment = os.environ | variables | {"JUPYTER_RUNTIME_DIR": runtime}
    # LAB_PYTHON tries the page against another environment's JupyterLab and ipywidgets.
    python = os.environ.get("LAB_PYTHON", sys.executable)
    command = [python, "-m", "helpers.cli", "start", folder / "lessons"]
    with subprocess.Popen(command, env=environment) as server:
        try:
            while server.poll() is None and not any(runtime.glob("jpserver-*-open.html")):
                time.sleep(0.1)
            address = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
            while server.poll() is None and not listens(address["port"]):
                time.sleep(0.1)
            yield address
        finally:
            # Asked politely, a server can fail to stop. Its kernels are in groups of their own.
            for process in psutil.Process(server.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            server.kill()
            for leftover in runtime.glob("jpserver-*"):
                leftover.unlink()


def listens(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def visit(page, server, path):
    from playwright.sync_api import expect

    page.goto(f"{server['url']}{path}?token={server['token']}")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f'.lm-Menu-item[data-command="{command}"]').click()


def expect_a_still_picture(cell):
    from playwright.sync_api import expect

    expect(cell.get_by_text(WORDS)).to_be_visible()
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
    expect(cell.locator(".jp-OutputArea img:visible")).to_have_count(1)
    expect(cell.locator(HANDLES)).to_have_count(0)
    assert not re.search("model not found|Loading widget", cell.inner_text())


def expect_a_live_picture(cell):
    from playwright.sync_api import expect

    expect(cell.locator("img.widget-image")).to_be_visible()
    expect(cell.get_by_text(WORDS)).to_be_hidden()
    expect(cell.locator(".jp-OutputArea img:visible")).to_have_count(1)


def test_a_widget_is_live_when_run_and_a_picture_without_its_kernel(page, tmp_path):
    from playwright.sync_api import expect

    # Lesson 1 as far as its widget, which comes with its saved picture, then the basis widget.
    book = read(WORKED[0])
    last = next(i for i, cell in enumerate(book.cells) if "explore_line(" in cell.source)
    basis = "t = np.linspace(0, 1, 10)\nhelpers.explore_basis(t, np.sin(6 * t))"
    book.cells[last + 1 :] = [new_code_cell(basis)]
    write(book, file := tmp_path / "lessons" / "lesson.ipynb")
    first, cell = (page.locator(".jp-Notebook:visible .jp-CodeCell").nth(n) for n in (-2, -1))

    with lab(tmp_path) as server:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.urlopen(server["url"] + "api/contents")
        landing = urllib.request.urlopen(f"{server['url']}?token={server['token']}").url
        assert f"/lab/tree/student/{WORKED[0].name}" in landing

        visit(page, server, "lab/tree/lesson.ipynb")
        expect_a_still_picture(first)
        expect(page.locator("mjx-container").first).to_be_attached()
        choose(page, "Run", "runmenu:run-all")
        expect(cell.locator(".jp-InputPrompt")).to_have_text(f"[{len(code_cells(book))}]:")
        problems = "[data-mime-type='application/vnd.jupyter.stderr'], mjx-merror"
        expect(page.locator(problems)).to_have_count(0)
        expect_a_live_picture(first)
        expect(cell.locator("div.widget-label")).to_have_text("0")

        def type_a_degree():
            box = cell.locator(".widget-readout:visible")
            expect(box).to_have_count(1)  # λ has none, since it would ignore what was typed
            box.fill("6")
            box.press("Enter")

        picture = cell.locator("img.widget-image")
        seen = {picture.screenshot()}
        for move in (
            type_a_degree,
            lambda: cell.locator("select").select_option(label="Gaussian"),
            lambda: cell.locator(HANDLES).last.press("ArrowRight"),
        ):
            before = picture.get_attribute("src")
            move()
            expect(picture).not_to_have_attribute("src", before)
            page.wait_for_function("image => image.complete", arg=picture.element_handle())
            seen.add(picture.screenshot())
            expect_a_live_picture(cell)
        assert len(seen) == 4
        assert picture.evaluate("image => image.naturalWidth >= 2 * image.width")
        expect(cell.locator("div.widget-label")).to_have_text("1e-09")

        with page.expect_response(
            lambda response: (
                "api/contents/lesson" in response.url and response.request.method == "PUT"
            )
        ):
            choose(page, "File", "docmanager:save")
        choose(page, "Kernel", "kernelmenu:restart")
        with page.expect_response(lambda response: "/restart" in response.url):
            page.locator(".jp-Dialog .jp-mod-accept").click()
        expect_a_still_picture(cell)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto("about:blank")

    assert "widget-view" in file.read_text("utf-8")
    with lab(tmp_path) as server:
        visit(page, server, "lab/tree/lesson.ipynb")
        expect(cell).to_contain_text("model not found")  # JupyterLab's words, which are hidden
        expect_a_still_picture(cell)
        choose(page, "Run", "runmenu:run-all")
        expect_a_live_picture(cell)


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.name[:2])
def test_exported_html_has_a_picture_for_each_widget(path):
    from bs4 import BeautifulSoup
    from nbconvert import HTMLExporter

    book = read(path)
    book.cells = [cell for cell in code_cells(book) if re.search(r"explore_\w+\(", cell.source)]
    html = BeautifulSoup(HTMLExporter().from_notebook_node(book)[0], "html.parser")
    pictures = [len(c.select("img[src^='data:image/png']")) for c in html.select(".jp-CodeCell")]
    assert pictures == [1] * len(book.cells) != []
