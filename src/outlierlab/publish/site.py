"""Builds a Sphinx site of the chapters, verdicts, figures, tables and docs."""

import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import furo
import myst_nb
import sphinxcontrib.bibtex
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from outlierlab.core.files import DirectoryContent
from outlierlab.display.catalog import Entry
from outlierlab.publish import sphinx_extension
from outlierlab.publish.results import Results
from outlierlab.publish.site_sources import TEMPLATE_DIRECTORY, SiteSources

# The extensions and the theme are imported, so that their versions enter the job's fingerprint.
SPHINX_CONFIG = {
    "project": "outlierlab",
    "extensions": [module.__name__ for module in (myst_nb, sphinxcontrib.bibtex, sphinx_extension)],
    "exclude_patterns": ["downloads"],
    "nb_execution_mode": "off",
    "myst_enable_extensions": ["colon_fence", "dollarmath"],
    "myst_dmath_double_inline": True,
    "myst_heading_anchors": 4,
    "myst_all_links_external": True,  # sphinx_extension resolves them
    "bibtex_bibfiles": ["downloads/references.bib"],
    "bibtex_default_style": "plain",
    "html_theme": furo.__name__,
    "html_title": "outlierlab",
    "html_static_path": [str(TEMPLATE_DIRECTORY / "site.css")],
    "html_css_files": ["site.css"],
    "html_math_renderer": "mathml",
    "html_copy_source": False,
    "html_use_index": False,
    "html_show_copyright": False,
    "html_show_search_summary": False,  # it fetches pages, which browsers refuse from a local file
}


def build_site(
    notebook_files: Sequence[str],
    table_functions: Mapping[str, str],
    catalog: Mapping[str, Entry],
    settings: Mapping[str, Any],
    changed_settings: Sequence[str],
) -> DirectoryContent:
    """The site of the project in the working directory.

    `table_functions` maps each file in tables/ to the "module:function" that computes it.
    """
    if sys.platform == "win32":  # Wine lacks the call behind copy2, and file times do not matter
        shutil.copy2 = shutil.copyfile
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch_directory:
        source, site, cache = (Path(scratch_directory, n).resolve() for n in ("in", "out", "cache"))
        results = Results(".")
        prose = results.make_prose(settings, changed_settings)
        sources = SiteSources(source, notebook_files, table_functions, catalog, prose)
        sources.write_pages()
        ids = [*results.table("claims").id, *results.table("remarks").id]
        config = SPHINX_CONFIG | {"site_paths": sources.urls, "claims": ids}
        with patch_docutils(), docutils_namespace():
            Sphinx(source, None, site, cache, "html", config, None, sys.stderr).build()
        shutil.move(source / "downloads", site)
        files = sorted(filter(Path.is_file, site.rglob("*")))
        return DirectoryContent({f.relative_to(site).as_posix(): f.read_bytes() for f in files})
