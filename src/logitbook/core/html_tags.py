"""Builds HTML in which text stays text: only what is already `Html` goes in unescaped."""

from collections.abc import Iterable
from html import escape
from typing import Any

VOID = {"input", "meta", "br", "img"}


class Html(str):
    """Markup that is safe to put into a page."""

    def _repr_html_(self) -> str:
        return str(self)


def join(parts: str | Iterable[Any]) -> Html:
    if isinstance(parts, str):
        return parts if isinstance(parts, Html) else Html(escape(parts))
    return Html("".join(map(join, parts)))


def tag(name: str, /, *children: Any, **attributes: Any) -> Html:
    """`class_` gives class and `aria_label` aria-label; None and False give no attribute."""
    opening = name
    for key, value in attributes.items():
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            opening += f' {key.rstrip("_").replace("_", "-")}="{text}"'
    return Html(f"<{opening}>" if name in VOID else f"<{opening}>{join(children)}</{name}>")
