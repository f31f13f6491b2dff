# The notebooks, the article, the gallery, the site and the manifest.

import yaml

from outlierlab.publish.linked_files import find_linked_files, locate_project_file
from outlierlab.workflow.manifest import INDEX_FILE, MANIFEST_FILE, describe_environment

ARTICLE = "article/article.pdf"
NOTEBOOK_SOURCES = sorted(Path("notebooks/source").glob("*.md"))
NOTEBOOKS = [f"notebooks/{source.stem}.ipynb" for source in NOTEBOOK_SOURCES]
TABLE_FUNCTIONS = map_tables_to_functions()
REPRODUCIBLE_TABLES = [path for path in REPLICATION_TABLES if path not in TIMED_TABLES]
REPLICATION_RESULTS = [*REPLICATION_TABLES, *list_figure_files(REPLICATION_CATALOG)]
FULL_CATALOG = {name: entry for catalog in CATALOGS.values() for name, entry in catalog.items()}
ALL_RESULTS = [*TABLE_FUNCTIONS, *list_figure_files(FULL_CATALOG)]
EXTENSION_RESULTS = [path for path in ALL_RESULTS if path not in REPLICATION_RESULTS]
PAGE_PARAMS = PROSE_PARAMS | {"catalog": REPLICATION_CATALOG}
SHARED_TEXT = "article/answers.jinja"
# `snakemake table1` must update the gallery's captions without computing every other figure.
IS_TABLE1_RUN = "table1" in sys.argv and "all" not in sys.argv


def list_site_sources():
    """The docs and the bibliography, and the files of code that the pages link to."""
    data_pages = sorted(Path("data").rglob("README.md"))
    paths = [*sorted(Path("docs").glob("*.*")), *data_pages, Path("references.bib")]
    for page in [*filter(Path.is_file, paths), *NOTEBOOK_SOURCES]:
        if page.suffix == ".md":
            # A notebook's links are relative to notebooks/, not to its source.
            names = find_linked_files(page.parts[0], page.read_text(encoding="utf-8"))
            paths += map(locate_project_file, names)
    return [declare_source_file(path) for path in dict.fromkeys(paths)]


rule index_results:
    """Record the checksums of the tables and figures, which the pages may all read."""
    input:
        job=describe_job("index_results"),
        results=REPLICATION_RESULTS,
    output:
        checksums=update(INDEX_FILE),
    log:
        "results/logs/index_results.log",
    params:
        function="outlierlab.workflow.manifest:index_results",
        files=REPLICATION_RESULTS,
        reproducible_tables=REPRODUCIBLE_TABLES,
    shell:
        RUN_JOB


rule build_notebook:
    """Fill in one notebook's source from the tables, and execute it."""
    input:
        job=describe_job("build_notebook", script="source"),
        source=ancient("notebooks/source/{name}.md"),
        shared_text=ancient(SHARED_TEXT),
        results=INDEX_FILE,
    output:
        notebook=update("notebooks/{name}.ipynb"),
    log:
        "results/logs/build_notebook-{name}.log",
    params:
        **PAGE_PARAMS,
        function="outlierlab.publish.notebooks:build_notebook",
    shell:
        RUN_JOB


rule typeset_article:
    """Typeset the article with Typst."""
    input:
        job=describe_job("typeset_article"),
        source=ancient("article/article.typ"),
        template=ancient("article/parts.typ"),
        shared_text=ancient(SHARED_TEXT),
        bibliography=ancient("references.bib"),
        results=INDEX_FILE,
    output:
        pdf=update(ARTICLE),
    log:
        "results/logs/typeset_article.log",
    params:
        **PAGE_PARAMS,
        function="outlierlab.publish.article:typeset_article",
    shell:
        RUN_JOB


rule build_gallery:
    """List every figure with its caption, its data and its LaTeX."""
    input:
        job=describe_job("build_gallery"),
        figures=list_figure_files(CATALOGS["table1"] if IS_TABLE1_RUN else FULL_CATALOG),
        template=list_package_files("publish/templates/gallery.md"),
    output:
        gallery=update("figures/README.md"),
    log:
        "results/logs/build_gallery.log",
    localrule: True
    params:
        function="outlierlab.publish.gallery:build_gallery",
        catalog=FULL_CATALOG,
        default_settings=yaml.safe_load(DEFAULT_CONFIG.read_bytes()),
    shell:
        RUN_JOB


rule build_site:
    """Build the site from the notebooks, the results and the docs, with Sphinx."""
    input:
        job=describe_job("build_site"),
        results=INDEX_FILE,
        extension_results=EXTENSION_RESULTS,
        notebooks=NOTEBOOKS,
        article=ARTICLE,
        sources=list_site_sources(),
        templates=list_package_files("publish/templates/*", "replication/tables.yaml"),
        shared_text=ancient(SHARED_TEXT),
    output:
        front_page=update("results/report/index.html"),
    log:
        "results/logs/build_site.log",
    params:
        **PROSE_PARAMS,
        function="outlierlab.publish.site:build_site",
        notebook_files=NOTEBOOKS,
        table_functions=TABLE_FUNCTIONS,
        catalog=FULL_CATALOG,
    shell:
        RUN_JOB


rule write_manifest:
    """Record the versions, the settings and the checksums, and remove obsolete outputs."""
    input:
        job=describe_job("write_manifest"),
        results=INDEX_FILE,
        extension_results=EXTENSION_RESULTS,
        notebooks=NOTEBOOKS,
        article=ARTICLE,
        source="results/source.json",
    output:
        manifest=update(MANIFEST_FILE),
    log:
        "results/logs/write_manifest.log",
    params:
        function="outlierlab.workflow.manifest:build_manifest",
        environment=describe_environment(),
        settings=config,
        files=[
            *ALL_RESULTS,
            *NOTEBOOKS,
            ARTICLE,
            WBCD_FILE,
            REPORTED_TABLE_FILE,
            "results/folds.csv",
        ],
    shell:
        RUN_JOB
