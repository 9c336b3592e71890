"""A self-contained HTML file, with its styles, data and scripts."""

import html
from collections.abc import Mapping
from string import Template

from ...common.localization import localize
from ..messages.walkthrough import NO_SCRIPT
from .bundler import bundle_scripts, bundle_styles, read_asset
from .html_text import serialize_json_script


def render_page(
    name: str,
    title: str,
    lang: str,
    payload: Mapping[str, object] | None = None,
    **fields: str,
) -> str:
    """Assemble a page from the assets `name`.html and `name`.css.

    Args:
        name: a path in the web directory, without its extension.
        payload: the data for the page's script. With it, the page also gets `name`.js.
            `lang` is added to it.
        fields: the markup for each placeholder in the template.
    """
    body = Template(read_asset(f"{name}.html")).substitute(fields)
    if payload is not None:
        body += _render_scripts(f"{name}.js", payload, lang)
    style = bundle_styles("shared/blocks.css") + bundle_styles(f"{name}.css")
    frame = Template(read_asset("shared/frame.html"))
    return frame.substitute(lang=lang, title=html.escape(title), style=style, body=body)


def _render_scripts(entry_path: str, payload: Mapping[str, object], lang: str) -> str:
    payload_json = serialize_json_script({**payload, "lang": lang})
    return (
        f"<noscript><p>{localize(NO_SCRIPT, lang)}</p></noscript>\n"
        f'<script id="data" type="application/json">{payload_json}</script>\n'
        f"<script>\n{bundle_scripts(entry_path)}</script>\n"
    )
