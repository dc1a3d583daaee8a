"""The Sphinx extension that makes `jupyter-book build` write the live site."""

import json
import re
import shutil
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from docutils.nodes import container
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config

from logitbook import datasets, exercises
from logitbook.authoring import notebooks, slips
from logitbook.checker.verdicts import CORRECT
from logitbook.core import PACKAGE
from logitbook.runtime import bundles
from logitbook.runtime.downloads import fingerprint
from logitbook.runtime.imports import fitting_modules, with_their_imports
from logitbook.site import pages
from logitbook.site.libraries import libraries

FRONT_END = [
    *(PACKAGE / "site/static").iterdir(),
    PACKAGE / "runtime/boot.js",
    *(file for file in PACKAGE.glob("labs/engine/*.js") if file.stem != "notebook"),
    PACKAGE / "labs/engine/lab.css",
    *PACKAGE.glob("fitting/fit_box.*"),
    *datasets.FOLDER.glob("*.csv"),
]
# The labs and the exercises are imported by name, so no import statement leads to them.
FOR_THE_BROWSER = [
    PACKAGE / "site/browser.py",
    *PACKAGE.glob("labs/*.py"),
    *PACKAGE.glob("exercises/*.py"),
]
# Extensions that Jupyter Book always loads, whose scripts this book has no use for.
UNUSED_ASSETS = ("thebe", "design-tabs", "sphinx-design", "togglebutton")


def configure(app: Sphinx, config: Config) -> None:
    # Folders are named by their content, so a cached file cannot outlive its edition. And since
    # this value is one that Sphinx watches, a change to the package runs the chapters again.
    config.logitbook_edition = f"edition-{fingerprint([*PACKAGE.rglob('*.py'), *FRONT_END])}"
    config.templates_path = [str(PACKAGE / "site/templates"), *config.templates_path]
    config.mathjax_path = f"{libraries().name}/mathjax/tex-chtml.js"
    app.add_css_file(f"{config.logitbook_edition}/lab.css", priority=900)
    app.add_css_file(f"{config.logitbook_edition}/book.css", priority=900)


def keep_solutions_out_of_search(app: Sphinx) -> None:
    """Honour the class no-search, which the Sphinx of Jupyter Book 1 does not know."""
    if not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    index_page = app.builder.index_page

    def index_the_rest(pagename: str, doctree: Any, title: str) -> None:
        rest = doctree.deepcopy()
        for node in list(rest.findall(container)):
            if "no-search" in node["classes"]:
                node.parent.remove(node)
        index_page(pagename, rest, title)

    app.builder.index_page = index_the_rest  # type: ignore[method-assign]


def check_notebooks(app: Sphinx, *_: object) -> None:
    paths = [Path(app.env.doc2path(name)) for name in sorted(app.env.found_docs)]
    slips.check_cell_ids([path for path in paths if path.suffix == ".ipynb"])


def read_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".ipynb":
        source[0] = nbformat.writes(pages.for_site(nbformat.reads(source[0], 4), path))


def add_scripts(app: Sphinx, _page: str, _template: str, context: dict[str, Any], _: Any) -> None:
    for kind in ["script_files", "css_files"]:
        context[kind][:] = [
            file
            for file in context[kind]
            if not any(
                word in f"{file.filename} {file.attributes.get('body')}".lower()
                for word in UNUSED_ASSETS
            )
        ]
    static = "./" + context["pathto"]("_static", 1)
    editor = libraries() / "editor"
    names = [f.relative_to(editor).with_suffix("").as_posix() for f in sorted(editor.rglob("*.js"))]
    imports = {name: f"{static}/{editor.parent.name}/editor/{name}.js" for name in names}
    marked = {
        number: [exercise.name for exercise in exercises.of_chapter(number) if exercise.marks]
        for number in exercises.chapters()
    }
    book = {"python": bundles.python().name, "exercises": marked, "correct": CORRECT}
    edition = f"{static}/{app.config.logitbook_edition}"
    # Python starts while the rest of the page is still arriving.
    start = f'import {{ python }} from "{edition}/python.js"; python.wake();'
    # The theme's 1.5 MB script redraws icons that its font has drawn already.
    context["without_icon_script"] = partial(re.sub, r"<script[^>]*fontawesome[^>]*></script>", "")
    context["metatags"] = context.get("metatags", "") + (
        f'<link rel="icon" href="{edition}/icon.svg">'
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>'
        f'<script type="application/json" id="book-data">{json.dumps(book)}</script>'
        f'<script type="module" src="{edition}/main.js"></script>'
    )
    if "data-fit=" in context.get("body", ""):
        context["metatags"] += f'<link rel="stylesheet" href="{edition}/fit_box.css">'
    if "data-lab=" in context.get("body", ""):
        context["metatags"] += f'<script type="module" async>{start}</script>'


def copy_files(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    static = Path(app.outdir) / "_static"
    for pattern in ["edition-*", "python-*", "libraries-*"]:
        for folder in static.glob(pattern):
            shutil.rmtree(folder)
    for folder in [bundles.python(), libraries()]:
        shutil.copytree(folder, static / folder.name)
    edition = static / app.config.logitbook_edition
    edition.mkdir()
    first = with_their_imports(FOR_THE_BROWSER)
    for file in [*FRONT_END, bundles.compiled_package(first)]:
        shutil.copyfile(file, edition / file.name)
    later = bundles.compiled_package([file for file in fitting_modules() if file not in first])
    shutil.copyfile(later, edition / "lazy-logitbook.zip")
    boxes: dict[str, Any] = {}
    for docname in sorted(app.env.found_docs):
        path = Path(app.env.doc2path(docname))
        boxes.update(pages.boxes(path) if path.suffix == ".ipynb" else [])
        if notebooks.chapter_number(path):
            shutil.copyfile(path, Path(app.outdir) / f"{docname}.ipynb")
    (static / "boxes.json").write_text(json.dumps(boxes), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("logitbook_edition", "", "env")
    app.connect("config-inited", configure)
    app.connect("builder-inited", keep_solutions_out_of_search)
    app.connect("env-before-read-docs", check_notebooks)
    app.connect("source-read", read_notebook)
    app.connect("html-page-context", add_scripts, priority=900)
    app.connect("build-finished", copy_files)
    return {"parallel_read_safe": True}
