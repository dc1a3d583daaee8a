"""Starts and drives the two hosts, the site and Jupyter. The benchmarks use this too."""

import contextlib
import functools
import json
import math
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request

import nbformat
import numpy as np
from playwright.sync_api import expect
from pytest import approx

from logitbook.authoring import notebooks
from logitbook.labs.engine import Choice, Slider, Toggle
from logitbook.labs.engine.player import message
from logitbook.site.server import Handler, Server

PATIENCE = 120_000  # milliseconds; only a failing test waits this long
POLL = 0.1  # seconds; asking more often takes the processor from what is being waited for
# As text, since Playwright is slow to carry many small objects.
PICTURE = """lab => JSON.stringify(Object.fromEntries(
    [...lab.querySelectorAll(".lab-panels:not([hidden]) [data-panel]:not([hidden])")].map(panel => [
        panel.dataset.panel,
        [...panel.querySelector(".lab-marks").children].map(mark => [
            mark.localName,
            Object.fromEntries([...mark.attributes].map(a => [a.name, a.value])),
            mark.textContent,
        ]),
    ])))"""
# Panels that plot rounding error. How low that goes depends on the processor's last bit.
FLOOR_IS_ROUNDING = {"gap"}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Each new window would load pages for Chromium's own toolbar, which takes a second.
# The list replaces Playwright's, so it goes on with what that turns off.
UNWANTED_FEATURES = [
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI",
    "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "PaintHolding",
    "SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning", "OptimizationHints",
    "AvoidCorsURLLoaderRestartOnRedirect", "NetworkTimeServiceQuerying", "AimEnabled",
    "PreconnectToSearch",
]  # fmt: skip
NO_CHROMIUM = """The tests need Chromium. Install it with one of these:
  Debian:          sudo apt-get install chromium
  anywhere else:   .venv/bin/playwright install chromium
or set CHROMIUM to the path of Chromium or Chrome."""


def chromium_options(playwright):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    found = next(
        filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None
    )
    if not found:
        raise RuntimeError(NO_CHROMIUM)
    # No name resolves, so nothing can reach another host, from a page or from a worker.
    rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    features = f"--disable-features={','.join(UNWANTED_FEATURES)}"
    return {"executable_path": found, "args": [*QUIET, rules, features]}


@contextlib.contextmanager
def serving(folder, handler=Handler):
    with Server(0) as server:
        threading.Thread(target=server.serve, args=[folder, handler], daemon=True).start()
        try:
            yield server.address
        finally:
            server.shutdown()


@functools.cache
def _first_showing(lab):
    return next(
        (path.stem, call.changes)
        for path in notebooks.paths()
        if notebooks.chapter_number(path)
        for call in notebooks.labs_shown(notebooks.read(path))
        if call.lab.name == lab
    )


def page_of(lab):
    """The name of the chapter that shows `lab`."""
    return _first_showing(lab)[0]


def start_of(lab):
    """The settings with which that chapter shows it."""
    return _first_showing(lab)[1]


def without_python(page):
    """For a test of the page's own work, which is quicker without it."""
    page.context.route(
        "**/worker.js*", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    return page


def live_lab(page, name):
    lab = page.locator(f"[data-lab={name}]")
    lab.scroll_into_view_if_needed()
    page.wait_for_selector(f"[data-lab={name}][data-state=live]", timeout=PATIENCE)
    return lab


def nudged(control):
    """A value a little way from the default."""
    if isinstance(control, Toggle):
        return not control.default
    if isinstance(control, Choice):
        return [*control.options][:2][-1]
    if not isinstance(control, Slider):
        return "FREE money!!! <img src=x onerror=alert(1)> Remove me, 迷惑メール $1000"
    forth, back = (math.log, math.exp) if control.log else (float, float)
    low, high, here = forth(control.low), forth(control.high), forth(control.default)
    way = 1 if here < (low + high) / 2 else -1
    value = back(here + way * 0.07 * (high - low))
    return round(value + way / 2) if control.whole else float(f"{value:.3g}")


def set_field(field, control, value):
    if isinstance(control, Toggle):
        field.set_checked(value)
    elif isinstance(control, Choice):
        field.select_option(index=list(control.options).index(value))
    else:
        field.fill(str(value))


def set_on_site(lab, _index, control, value):
    set_field(lab.locator(f"[name={control.name}]:not(output)"), control, value)


def widget(lab, index):
    return lab.locator(".widget-box > .jupyter-widgets:has(> .widget-label)").nth(index)


def set_in_jupyter(lab, index, control, value):
    if isinstance(control, Slider):
        widget(lab, index).locator(".widget-readout").fill(str(value))
        widget(lab, index).locator(".widget-readout").press("Enter")
    else:
        set_field(widget(lab, index).locator("input, select, textarea"), control, value)


def write(box, text):
    """Replace the code in a cell or an exercise on the site."""
    # Not a real click: the button goes as the editor opens, which stored work makes it do.
    box.locator("button:text-is('Edit')").dispatch_event("click")
    box.locator(".cm-content").press("ControlOrMeta+a")
    box.page.keyboard.insert_text(text)


def submit(box, text=None):
    """Press Run or Check, and wait for the output."""
    if text is not None:
        write(box, text)
    box.locator(".box-bar button").first.click()
    output = box.locator(".box-output")
    expect(output).to_have_attribute("aria-busy", "false")
    return output


def runnable_sources(path):
    return [cell.source for cell in notebooks.read(path).cells if notebooks.role(cell) == "numpy"]


def assert_every_cell_runs(page, path):
    cells = page.locator(".tag_numpy")
    assert cells.count() == len(runnable_sources(path))
    if cells.count():
        expect(submit(cells.last)).not_to_be_empty()
        assert page.locator(".box-error").all_text_contents() == []


def exercise(page, name):
    return page.locator(f"[data-exercise={name}]")


def taught(page, name):
    return page.locator(f".tag_id-def-{name}")


def download(page, label, file):
    with page.expect_download() as started:
        page.get_by_text(label).first.click()
    started.value.save_as(file)
    return file


def readouts(lab):
    return dict(lab.locator("output").evaluate_all("os => os.map(o => [o.name, o.dataset.value])"))


def assert_readouts(lab, expected):
    """Wait until the lab shows these numbers, to six digits."""
    deadline = time.monotonic() + PATIENCE / 1000
    while True:
        shown = readouts(lab)
        if all(
            float(shown[name]) == approx(value, rel=2e-5, abs=1e-8, nan_ok=True)
            for name, value in expected.items()
        ):
            return
        assert time.monotonic() < deadline, (
            f"shows {shown}, not {dict(expected)}: {lab.locator('.lab-note').text_content()}"
        )
        time.sleep(POLL)


def vertices(attributes):
    """The rows (x, y) at which an SVG element of a lab is placed."""
    if "d" not in attributes:
        return np.array([[attributes["x"], attributes["y"]]], dtype=float)
    numbers = " ".join(re.findall(r"M([-\d ]+)", attributes["d"])).split()
    return np.array(numbers, dtype=float).reshape(-1, 2)


def picture_of(lab):
    return json.loads(lab.evaluate(PICTURE))


def _outline(picture):
    """Each element's look and its extent, since WebAssembly may round a point the other way."""
    looks, extents = [], []
    for panel, elements in picture.items():
        for tag, attributes, text in elements:
            looks.append((panel, tag, attributes.get("fill"), attributes.get("stroke"), text))
            places = vertices(attributes)
            extent = [*places.min(axis=0), *places.max(axis=0)] if len(places) else []
            extents += extent[:-1] if panel in FLOOR_IS_ROUNDING else extent
    return looks, extents


def assert_shows(lab, declared, **changes):
    """Wait until the lab has the readouts, the marks and the note that CPython gives."""
    frame = declared.at(**changes)
    assert_readouts(lab, frame.readouts)
    looks, extents = _outline(message(declared, declared.settings(**changes), frame)["panels"])
    deadline = time.monotonic() + PATIENCE / 1000
    while (shown := _outline(picture_of(lab))) != (looks, approx(extents, abs=2, rel=1e-4)):
        assert time.monotonic() < deadline, f"draws {shown}, not {looks, extents}"
        time.sleep(POLL)
    expect(lab.locator(".lab-note")).to_have_text(frame.note)


def unfold(lab):
    lab.locator(".lab-more").evaluate_all("all => all.forEach(more => more.open = true)")
    return lab


def press(lab, label):
    lab.get_by_role("button", name=label, exact=True).click()


def move_every_control(lab, declared, set_control, start=()):
    """One after another from `start`, and then Reset. It must show what CPython does all along."""
    changes = dict(start)
    assert_shows(unfold(lab), declared, **changes)
    for index, control in enumerate(declared.controls):
        changes[control.name] = nudged(control)
        set_control(lab, index, control, changes[control.name])
        assert_shows(lab, declared, **changes)
    assert lab.locator("img").count() == 0
    press(lab, "Reset")
    assert_shows(lab, declared, **dict(start))


def on_screen(lab, declared, panel, x, y):
    """Where the place (x, y) of a panel is in the window."""
    pad = lab.locator(f".lab-panels:not([hidden]) [data-panel={panel}] .lab-pad")
    box = pad.bounding_box()
    shown = next(each for each in next(iter(declared.scenes.values())) if each.name == panel)
    across, up = float(shown.x.share(x)), float(shown.y.share(y))
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


class Jupyter:
    """A Jupyter server with a folder and settings of its own. `app` is "lab" or "notebook"."""

    def __init__(self, folder, app="lab"):
        self.folder, self.app, self.token = folder, app, secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}"
        options = [
            f"--port={port}",
            "--ip=127.0.0.1",
            "--no-browser",
            "--allow-root",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        private = {f"JUPYTER_{k}_DIR": str(folder / ".jupyter") for k in ["CONFIG", "RUNTIME"]}
        self.process = subprocess.Popen(
            [sys.executable, "-m", {"lab": "jupyterlab"}.get(app, app), *options],
            cwd=folder,
            env={**os.environ, **private},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def __enter__(self):
        for _ in range(PATIENCE // 100):
            with contextlib.suppress(OSError):
                urllib.request.urlopen(f"{self.address}/api").close()
                return self
            time.sleep(0.1)
        self.process.kill()
        raise RuntimeError("Jupyter did not start.")

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def open(self, page, name="scratch.ipynb"):
        if not (self.folder / name).exists():
            cells, metadata = [nbformat.v4.new_code_cell()], {"kernelspec": notebooks.KERNEL}
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=metadata), self.folder / name
            )
        route = "lab/tree" if self.app == "lab" else "notebooks"
        page.goto(f"{self.address}/{route}/{name}?reset&token={self.token}")
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=PATIENCE)

    @staticmethod
    def run(page, source):
        """Put `source` in the first cell and run it."""
        page.evaluate(
            """async (source) => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = 0;
                notebook.activeCell.model.sharedModel.setSource(source);
                await jupyterapp.commands.execute("notebook:run-cell");
            }""",
            source,
        )

    def show_lab(self, page, name, before="", arguments=""):
        self.run(page, f"from logitbook import *\n{before}\nbox = lab({name!r}, {arguments})\nbox")
        lab = page.locator(f".lab-{name}")
        lab.locator(".lab-figure").wait_for()
        return lab
