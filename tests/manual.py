"""The manual's examples."""

import re

from logitbook.authoring import notebooks

DOCS = notebooks.ROOT / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S)


def run_examples(page):
    namespace = {}
    for source in examples(page, "python"):
        exec(source, namespace)
    return namespace
