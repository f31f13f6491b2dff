# One rule, plot_NAME, for each figure catalogue in CATALOGS.


def declare_figure(name, entry):
    # Snakemake's report fills in wildcards, so the caption's braces are escaped.
    caption = entry["caption"].replace("{", "{{").replace("}", "}}")
    labels = {"figure": name, "caption": caption}
    return report(update(f"figures/{name}.png"), category="Figures", labels=labels)


def select_drawings(catalog):
    """The entries without their captions, so that editing a caption redraws nothing."""
    return {
        name: {key: entry[key] for key in ("draw", "data", "options")}
        for name, entry in catalog.items()
    }


for experiment, catalog in CATALOGS.items():
    table_names = sorted({name for entry in catalog.values() for name in entry["data"]})

    rule:
        """Draw the figures of one experiment from its tables."""
        name:
            f"plot_{experiment}"
        input:
            job=describe_job(f"plot_{experiment}"),
            tables=expand("tables/{name}.csv", name=table_names),
        output:
            png=[declare_figure(name, entry) for name, entry in catalog.items()],
            pdf=[update(f"figures/{name}.pdf") for name in catalog],
            svg=[update(f"figures/{name}.svg") for name in catalog],
        log:
            f"results/logs/plot_{experiment}.log",
        params:
            function="outlierlab.display.draw:render_figures",
            drawings=select_drawings(catalog),
            about=CLASSES,
            changed_settings=CHANGED_SETTINGS,
        shell:
            RUN_JOB
