"""The site's sources, laid out like the project so that links between its files still hold."""

import posixpath
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import nbformat
import yaml
from docutils.nodes import make_id

from outlierlab.core.files import load, save
from outlierlab.display.catalog import Entry
from outlierlab.display.names import display
from outlierlab.display.pages import png_width, to_html
from outlierlab.publish.gallery import format_citation
from outlierlab.publish.linked_files import PACKAGE_PREFIX, find_linked_files, locate_project_file
from outlierlab.replication import TABLE_TITLES
from outlierlab.replication.prose import Prose

TEMPLATE_DIRECTORY = Path(__file__).parent / "templates"
MAX_FULL_ROWS = 16  # a longer table would fill the screen
PREVIEW_ROWS = 5
DIGITS = 3  # most tables hold shares, where two would hide differences
DOWNLOAD_NOTE = "[Download this notebook](/downloads/{}) to run it in the project's `notebooks/`."


class SiteSources:
    """Writes Sphinx's sources to `directory`. `urls` then maps project files to site pages."""

    def __init__(
        self,
        directory: Path,
        notebook_files: Sequence[str],
        table_functions: Mapping[str, str],
        catalog: Mapping[str, Entry],
        prose: Prose,
    ) -> None:
        self.directory, self.table_functions = directory, table_functions
        self.figures, self.prose = catalog, prose
        self.notebooks = {name: nbformat.read(name, as_version=4) for name in notebook_files}
        names = [Path(file).stem for file in table_functions if file.endswith(".csv")]
        titles = yaml.safe_load(TABLE_TITLES.read_bytes())
        self.table_titles = {name: title for name, title in titles.items() if name in names}
        self.table_titles |= {name: display(name) for name in names if name not in titles}
        self.urls = {
            f: f"tables/index.html#{make_id(f'table {Path(f).stem}')}" for f in table_functions
        }
        for name in catalog:
            self.urls[f"figures/{name}.png"] = f"figures/index.html#{name}"
        self.urls |= {"README.md": "index.html", "references.bib": "references.html"}
        self.urls |= {"figures/README.md": "figures/index.html"}
        prose.environment.filters |= {"anchor": make_id, "citation": format_citation}

    def write_pages(self) -> None:
        downloads = ["article/article.pdf", "references.bib", *self.notebooks]
        downloads += [f"figures/{name}.{end}" for name in self.figures for end in ("pdf", "svg")]
        downloads += [name for name in self.table_functions if name.endswith((".csv", ".tex"))]
        for file in map(Path, downloads):
            self._copy_file(file, f"downloads/{file.name}")
            self.urls.setdefault(file.as_posix(), f"downloads/{file.name}")
        figure_files = [Path(f"figures/{name}.png") for name in self.figures]
        for file in [*figure_files, *Path().glob("docs/*.png")]:
            self._copy_file(file, file.as_posix())
        files = [
            *Path().glob("docs/*.md"),
            *Path("data").rglob("README.md"),
            Path("tables/claims.md"),
        ]
        texts = {file.as_posix(): file.read_text(encoding="utf-8") for file in files}
        for name in [*texts, *self.notebooks]:
            self.urls[name] = f"{posixpath.splitext(name)[0]}.html"
        for name, text in texts.items():
            save(text, self.directory / name)
            self._write_linked_listings(name, text)
        for name, notebook in self.notebooks.items():
            self._write_linked_listings(name, "\n".join(cell.source for cell in notebook.cells))
            title, _, rest = notebook.cells[0].source.partition("\n\n")
            notebook.cells[0].source = f"{title}\n\n{DOWNLOAD_NOTE.format(Path(name).name)}\n{rest}"
            save(nbformat.writes(notebook), self.directory / name)
        lessons = [name for name in self.notebooks if "_learn_" in name]
        chapters = [name for name in self.notebooks if name not in lessons]
        self._render_page("index.md", "index.md", chapters=chapters, lessons=lessons)
        self._render_page("references.md", "references.md")
        self._render_page("figures.md", "figures/index.md")
        self._render_page("tables.md", "tables/index.md")

    def link_to_source(self, module: str) -> str:
        """A link to the listing of a module, which is named as for import."""
        name = f"src/{module.partition(':')[0].replace('.', '/')}.py"
        self._write_listing(name)
        return f"/{self.urls[name]}"

    def get_figure_width(self, figure: str) -> int:
        return png_width(Path(f"figures/{figure}.png").read_bytes())

    def format_preview(self, name: str) -> str:
        """A table as typeset, if it was; otherwise its rows, or the first of many."""
        if name == "claims":
            return "[The page of verdicts](claims.md) shows this table with its evidence."
        if f"tables/{name}.md" in self.table_functions:
            return Path(f"tables/{name}.md").read_text(encoding="utf-8")
        table = load(Path(f"tables/{name}.csv"))
        note = (
            f"The first {PREVIEW_ROWS} of {len(table):,} rows."
            if len(table) > MAX_FULL_ROWS
            else ""
        )
        html = to_html(table.head(PREVIEW_ROWS) if note else table, DIGITS)
        return f"{note}\n\n:::{{container}} table-wrapper\n{html}\n:::"

    def _write_linked_listings(self, page: str, text: str) -> None:
        for name in find_linked_files(posixpath.dirname(page), text):
            self._write_listing(name)

    def _write_listing(self, name: str) -> None:
        """Write a page that shows a text file, unless the site already has a URL for it."""
        if name not in self.urls and b"\0" not in (
            content := locate_project_file(name).read_bytes()
        ):
            page = f"code/{make_id(name.removeprefix(PACKAGE_PREFIX))}"
            self._render_page(
                "code.md", f"{page}.md", name=name, code=content.decode(errors="replace")
            )
            self.urls[name] = f"{page}.html"

    def _render_page(self, template: str, page: str, **values: Any) -> None:
        text = (TEMPLATE_DIRECTORY / template).read_text("utf-8")
        save(self.prose.render(text, template, pages=self, **values), self.directory / page)

    def _copy_file(self, file: Path, name: str) -> None:
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, self.directory / name)
