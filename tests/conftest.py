import json
import os
from pathlib import Path

import hosts
import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from logitbook.site.build import build, publish

SUB_PATH = "some/course"
# Each new window would load pages for Chromium's own toolbar, which is a fifth of a test's time.
# The list replaces Playwright's, so it goes on with what that turns off.
UNWANTED_FEATURES = [
    "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "PreloadTopChromeWebUI",
    "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades",
    "LensOverlay", "MediaRouter", "PaintHolding", "OptimizationHints", "Translate",
    "NetworkTimeServiceQuerying", "SuppressFullscreenFromUnfocusedView", "AimEnabled",
]  # fmt: skip
expect.set_options(timeout=hosts.PATIENCE)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = getattr(item, "fixturenames", [])
        if item.path.suffix == ".ipynb" or {"playwright", "site_folder"} & set(fixtures):
            item.add_marker(pytest.mark.slow)
    # The slowest files go first, so that neither process is left working alone at the end.
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path.suffix == ".ipynb", item.path not in slow))


@pytest.fixture(scope="session")
def reference():
    return json.loads((Path(__file__).parent / "reference.json").read_bytes())


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The built site, once for all of pytest's processes."""
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "www"
    with FileLock(f"{root}.lock"):
        if not root.exists():
            publish(build(), root / SUB_PATH)
    return root / SUB_PATH


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the folder that holds the pages, well below the top of its host."""
    with hosts.serving(site_folder.parents[1]) as address:
        yield f"{address}{SUB_PATH}/book/"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    options = hosts.chromium_options(playwright)
    options["args"].append(f"--disable-features={','.join(UNWANTED_FEATURES)}")
    return playwright.chromium.launch(**options)


@pytest.fixture
def new_page(browser):
    """Opens pages, each with storage of its own. None may throw, or call another host."""
    contexts, faults = [], []

    def check_host(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def open_page(address=None, may_throw=False, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
        contexts.append(context)
        context.set_default_timeout(hosts.PATIENCE)
        context.on("request", check_host)
        if not may_throw:
            context.on("weberror", lambda event: faults.append(event.error))
        page = context.new_page()
        if address:
            page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
