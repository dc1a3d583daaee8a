"""serve, build and lab, the downloads behind them, and the wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import urllib.request
import venv
import zipfile
from pathlib import Path

import hosts
import pytest
import yaml

from logitbook.authoring import notebooks
from logitbook.cli import main
from logitbook.core import PACKAGE
from logitbook.runtime import downloads
from logitbook.site import build
from logitbook.site.server import Server


def test_a_busy_port_gets_one_message(capsys):
    with Server(0) as busy:
        assert main(["serve", "--port", str(busy.server_port)]) == 1
        assert busy.server_address[0] == "127.0.0.1"
    assert f"Port {busy.server_port} is in use" in capsys.readouterr().err


def test_jupyter_book_2_is_named(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("importlib.metadata.version", lambda _: "2.1.0")
    assert main(["build", str(tmp_path)]) == 1
    assert "Jupyter Book 2.1.0 is installed" in capsys.readouterr().err


@pytest.fixture
def offline_cache(monkeypatch, tmp_path):
    """An empty cache, and a pip that looks only in the folder that this returns."""
    (tmp_path / "wheels").mkdir()
    monkeypatch.setenv("LOGITBOOK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "wheels"))
    return tmp_path / "wheels"


def test_a_failed_download_gets_one_message(offline_cache, capsys, tmp_path):
    assert main(["build", str(tmp_path / "site")]) == 1
    assert "Could not download the browser's wheels" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_wrong_hash_is_refused_every_time(offline_cache, capsys, tmp_path):
    version = (downloads.PINS / "wheels.txt").read_text("utf-8").split()[0].split("==")[1]
    zipfile.ZipFile(offline_cache / f"numpy-{version}-py3-none-any.whl", "w").close()
    for _ in range(2):
        assert main(["build", str(tmp_path / "site")]) == 1
        assert "does not match its pinned hash" in capsys.readouterr().err


def test_lab_keeps_a_readers_edits(tmp_path, capsys):
    folder = tmp_path / "ノート"
    assert main(["lab", str(folder), "--no-open"]) == 0
    (folder / "intro.ipynb").write_text("mine")
    (folder / "03-descent.ipynb").unlink()
    assert main(["lab", str(folder), "--no-open"]) == 0
    assert (folder / "intro.ipynb").read_text() == "mine"
    assert sorted(folder.iterdir()) == [folder / path.name for path in notebooks.paths()]
    assert "Kept your" in capsys.readouterr().out


def test_publishing_touches_only_its_own_files(tmp_path):
    site, target = tmp_path / "site", tmp_path / "target"
    for file in [site / "index.html", site / "old.html", target / "CNAME"]:
        file.parent.mkdir(exist_ok=True)
        file.write_text("first")
    build.publish(site, target)
    (site / "old.html").unlink()
    (site / "index.html").write_text("second")
    build.publish(site, target)
    assert {file.name for file in target.iterdir()} == {"index.html", "CNAME", build.MANIFEST}
    assert (target / "index.html").read_text() == "second"
    (site / "CNAME").write_text("the book's")
    with pytest.raises(OSError, match="CNAME is there already"):
        build.publish(site, target)
    assert (target / "CNAME").read_text() == "first"


@pytest.mark.slow
def test_a_package_change_runs_the_chapters_again_and_a_warning_fails(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "src/logitbook")
    shutil.copy(notebooks.ROOT / "_config.yml", tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/intro\n")
    (tmp_path / "book").mkdir()
    notebook = notebooks.read(notebooks.BOOK / "01-sigmoid.ipynb")
    notebook.cells = notebook.cells[:2]
    notebook.cells[0].source = "# A page with no links"
    notebook.cells[1].source = "from logitbook.curves import curve\nprint(curve(0, 0, 0))"
    (tmp_path / "book/intro.ipynb").write_text(json.dumps(notebook))

    def built():
        command = [sys.executable, "-m", "logitbook", "build", str(tmp_path / "out")]
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "src")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert "[100%] book/intro\n" in done.stdout
        return done.stderr or (tmp_path / "out/book/intro.html").read_text("utf-8")

    assert "0.5\n" in built()
    module = tmp_path / "src/logitbook/curves.py"
    module.write_text(module.read_text("utf-8").replace("return 1.0 /", "return 7.0 /"), "utf-8")
    assert "3.5\n" in built()
    notebook.cells[0].source += "\n\n[A broken link](nowhere.ipynb)"
    (tmp_path / "book/intro.ipynb").write_text(json.dumps(notebook))
    assert "The book did not build" in built()
    notebook.cells[1].source = "lab('curve', c=1)"
    (tmp_path / "book/intro.ipynb").write_text(json.dumps(notebook))
    assert built().splitlines() == [
        "logitbook: The book did not build.",
        "The site cannot show lab('curve', c=1). "
        "The curve lab has no control 'c'. It has a, b, dataset, data.",
    ]


def files_in(folder):
    files = [file for file in folder.rglob("[!.]*.*") if file.is_file() and file.suffix != ".pyc"]
    return {
        file.relative_to(folder): file.read_bytes()
        for file in files
        if ".ipynb_checkpoints" not in file.parts
    }


def run_only_chapters_that_load_something_new(config_file):
    """The others need nothing more of the wheel, and the other tests' site has run them."""
    config, loaded = yaml.safe_load(config_file.read_bytes()), set()
    config["execute"]["exclude_patterns"] = []
    for path in notebooks.paths():
        code = "\n".join(c.source for c in notebooks.read(path).cells if c.cell_type == "code")
        loads = set(
            re.findall(r"^\s*(?:import|from) \w+|\b(?:fit_file|upload_and_fit)\b", code, re.M)
        )
        if loads <= loaded:
            config["execute"]["exclude_patterns"].append(path.name)
        loaded |= loads
    config_file.write_text(yaml.safe_dump(config), "utf-8")


def test_the_wheel_serves_the_book_outside_the_checkout(tmp_path, new_page):
    hatch = [sys.executable, "-m", "hatchling", "build", "--directory", str(tmp_path)]
    subprocess.run([*hatch, "--target", "sdist"], cwd=notebooks.ROOT, check=True)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as source:
        source.extractall(tmp_path / "source", filter="data")
    subprocess.run(
        [*hatch, "--target", "wheel"], cwd=next((tmp_path / "source").iterdir()), check=True
    )
    # A new environment, so that the wheel has to bring everything that it needs.
    venv.create(tmp_path / "env")
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}))
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        scripts / "python",
        "install",
        "--no-compile",
        "-q",
    ]
    subprocess.run([*pip, next(tmp_path.glob("*.whl"))], check=True)
    subprocess.run([scripts / "jupyter-lab", "--version"], check=True)

    (package,) = (tmp_path / "env").glob("**/site-packages/logitbook")
    assert files_in(package / "_source/book") == files_in(notebooks.BOOK)
    assert files_in(package).items() >= files_in(PACKAGE).items()
    run_only_chapters_that_load_something_new(package / "_source/_config.yml")
    subprocess.run([scripts / "logitbook", "build", "site"], cwd=tmp_path, check=True)
    assert (tmp_path / "site/index.html").exists()
    command = [scripts / "logitbook", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            address = next(line for line in server.stdout if "http://" in line).split()[4]
            assert urllib.request.urlopen(address).status == 200
            hosts.live_lab(new_page(address), "descent")
        finally:
            server.terminate()
