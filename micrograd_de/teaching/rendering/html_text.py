"""Text, attributes and JSON inside HTML."""

import html
import json
import re
from collections.abc import Mapping

from ...common.localization import LANGUAGES, LocalizedText, localize

NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
WORD_JOINER = "\N{WORD JOINER}"
SPACED_OPERATOR = re.compile(" ([=−+Σ]) ")


def render_localized_text(text: LocalizedText) -> str:
    """Return `text` in all languages, of which the CSS shows one."""
    spans = []
    for lang in LANGUAGES:
        content = html.escape(_prevent_formula_breaks(localize(text, lang)))
        spans.append(f'<span lang="{lang}">{content}</span>')
    return "".join(spans)


def _prevent_formula_breaks(text: str) -> str:
    """Keep a formula within a sentence, such as σ′(z) = a, on one line."""
    text = text.replace("′(", f"′{WORD_JOINER}(")
    return SPACED_OPERATOR.sub(rf"{NO_BREAK_SPACE}\1{NO_BREAK_SPACE}", text)


def strip_other_languages(lang: str, markup: str) -> str:
    """Remove the text in all languages but `lang` from markup that this package made."""
    return re.sub(rf'<(span|text) [^>]*lang="(?!{lang})..">[^<]*</\1>', "", markup)


def render_element(
    tag: str, attributes: Mapping[str, str | int | None], content: str = ""
) -> str:
    """Return an element around the markup `content`, without the attributes that are None.

    >>> render_element("td", {"data-key": "x<0", "style": None}, "1")
    '<td data-key="x&lt;0">1</td>'
    """
    pairs = [
        f' {name}="{html.escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    ]
    return f"<{tag}{''.join(pairs)}>{content}</{tag}>"


def serialize_localized_text(text: LocalizedText) -> dict[str, str]:
    """Return `text` by language, as a script's `localize` takes it."""
    return {lang: localize(text, lang) for lang in LANGUAGES}


def serialize_json(data: object) -> str:
    """Return `data` as compact JSON."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def serialize_json_attribute(data: object) -> str:
    """Return `data` as JSON for an attribute in single quotes."""
    return html.escape(serialize_json(data), quote=False).replace("'", "&#39;")


def serialize_json_script(data: object) -> str:
    """Return `data` as JSON for a script element."""
    # Only these two sequences could end the element or change how it is parsed.
    return serialize_json(data).replace("</", "<\\/").replace("<!", "\\u003c!")
