# The verdicts on both papers' claims.

from outlierlab.workflow.config_schema import select_replication_settings

PROSE_PARAMS = {
    "settings": select_replication_settings(config),
    "changed_settings": CHANGED_SETTINGS,
}
RESULT_TABLES = [path for path in map_tables_to_functions() if path.endswith(".csv")]


rule evaluate_claims:
    """Give each claim of both papers a verdict."""
    input:
        job=describe_job("evaluate_claims"),
        tables=RESULT_TABLES,
        kurian=declare_source_file(PACKAGE_DIRECTORY / "replication/kurian/claims.yaml"),
        bhutada=declare_source_file(PACKAGE_DIRECTORY / "replication/bhutada/claims.yaml"),
        template=declare_source_file(PACKAGE_DIRECTORY / "replication/claims.md.jinja"),
    output:
        claims=table("claims"),
        remarks=table("remarks"),
        markdown=table("claims", "md"),
    log:
        "results/logs/evaluate_claims.log",
    params:
        **PROSE_PARAMS,
        function="outlierlab.replication.claims:evaluate_claims",
    shell:
        RUN_JOB


# The outputs of the replication itself. Rules that are included later do not add to these.
REPLICATION_TABLES = list(map_tables_to_functions())
REPLICATION_CATALOG = {
    name: entry for catalog in CATALOGS.values() for name, entry in catalog.items()
}
