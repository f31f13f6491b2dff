"""A Sphinx extension for links to project files, enlargeable images and offline formulas."""

import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from docutils import nodes
from latex2mathml.converter import convert
from pygments.lexers.python import PythonLexer
from sphinx.application import Sphinx
from sphinx.util.images import get_image_size


def setup(app: Sphinx) -> None:
    app.add_config_value("site_paths", {}, "")
    app.add_config_value("claims", [], "")
    app.add_html_math_renderer("mathml", (_render_formula, None), (_render_formula, None))
    app.add_lexer("snakemake", PythonLexer)
    for step in (_resolve_links, _link_claims, _link_images):
        app.connect("doctree-resolved", step)


def _render_formula(writer: Any, node: nodes.Element) -> None:
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    mathml = convert(node.astext(), display=display)
    writer.body.append(f'<span class="formula-{display}">{mathml}</span>')
    raise nodes.SkipNode


def _resolve_links(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A link to a project file resolves to its page in the site, or else becomes plain text.

    A link that starts with / is already a path in the site.
    """
    for section in tree.findall(nodes.section):  # headings keep the anchors that GitHub gives them
        if "slug" in section and section["slug"] not in tree.ids:
            section["ids"].append(section["slug"])
    for link in list(tree.findall(nodes.reference)):
        url = urlsplit(link.get("refuri", ""))
        if url.scheme or not url.path or link.get("internal"):
            continue
        file = posixpath.normpath(posixpath.join(posixpath.dirname(page), url.path))
        site_path = file[1:] if file.startswith("/") else app.config.site_paths.get(file)
        if site_path is None:
            link.replace_self(nodes.inline("", "", *link.children))
        else:
            anchor = f"#{url.fragment}" if url.fragment and "#" not in site_path else ""
            link["refuri"] = _get_root_prefix(page) + site_path + anchor


def _link_claims(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A claim's id, in prose or in a table, leads to its evidence."""
    ids, verdicts = "|".join(app.config.claims), f"{_get_root_prefix(page)}tables/claims.html"
    for text in list(tree.findall(nodes.Text)):
        if isinstance(text.parent, nodes.raw):
            cell = rf"(<t[dh][^>]*>)({ids})(?=</t)"
            html = re.sub(cell, rf'\1<a href="{verdicts}#\2">\2</a>', text)
            text.parent.replace(text, nodes.Text(html))
        elif isinstance(text.parent, (nodes.paragraph, nodes.strong, nodes.emphasis)):
            parts: list[nodes.Node] = []
            for part in re.split(rf"\b({ids})\b", text):
                if part in app.config.claims:
                    parts.append(nodes.reference("", part, refuri=f"{verdicts}#{part}"))
                else:
                    parts.append(nodes.Text(part))
            text.parent.replace(text, parts)
    if page == "tables/claims":
        for section in tree.findall(nodes.section):
            section["ids"] += re.findall(rf"^({ids})\.", section[0].astext())


def _link_images(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Sphinx links an image to its full size only if it is given a width."""
    for image in tree.findall(nodes.image):
        if size := get_image_size(Path(app.srcdir, image["uri"])):
            image.setdefault("width", f"{size[0]}px")


def _get_root_prefix(page: str) -> str:
    return "../" * page.count("/")
