import json
import os
from pathlib import Path

import hosts
import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from logitbook.site.build import build, publish

SUB_PATH = "some/course"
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
def new_window(playwright, tmp_path_factory):
    """Starts a browser, which inherits nothing from earlier tests but a cache to start quickly."""
    caches = tmp_path_factory.mktemp("caches")

    def start(cache, **options):
        """Two browsers that are open at once need a `cache` each."""
        launch = hosts.chromium_options(playwright)
        launch["args"].append(f"--disk-cache-dir={caches / str(cache)}")
        return playwright.chromium.launch_persistent_context("", **launch, **options)

    return start


@pytest.fixture
def new_page(new_window):
    """Opens pages, each with storage of its own. None may throw, or call another host."""
    contexts, faults = [], []

    def check_host(request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            faults.append(request.url)

    def open_page(address=None, may_throw=False, **options):
        context = new_window(
            len(contexts), **{"viewport": {"width": 1280, "height": 900}, **options}
        )
        contexts.append(context)
        context.set_default_timeout(hosts.PATIENCE)
        context.on("request", check_host)
        if not may_throw:
            context.on("weberror", lambda event: faults.append(event.error))
        page = context.pages[0] if context.pages else context.new_page()
        if address:
            page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
