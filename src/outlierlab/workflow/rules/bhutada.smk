# The experiments that test the claims of Bhutada and Velicheti.


rule run_concentration:
    """Measure how distances concentrate as the dimension grows."""
    input:
        job=describe_job("run_concentration"),
    output:
        summary=table("concentration"),
    log:
        "results/logs/run_concentration.log",
    params:
        function="outlierlab.replication.bhutada.concentration.experiment:run_concentration",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimensions=config["synthetic"]["dimensions"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_hubness:
    """Measure how neighbour counts become skewed as the dimension grows."""
    input:
        job=describe_job("run_hubness"),
        detectors=COMPILED_DETECTORS,
        dataset_files=DATASET_FILES,
    output:
        summary=table("hubness"),
    log:
        "results/logs/run_hubness.log",
    params:
        **config["hubness"],
        function="outlierlab.replication.bhutada.hubness.experiment:run_hubness",
        seed=config["seed"],
    shell:
        RUN_JOB


rule run_iqr_false_alarms:
    """Measure the false positive rate of IQR fences as the dimension grows."""
    input:
        job=describe_job("run_iqr_false_alarms"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=table("iqr_false_alarms"),
    log:
        "results/logs/run_iqr_false_alarms.log",
    params:
        function="outlierlab.replication.bhutada.iqr_fences.experiment:run_iqr_false_alarms",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimensions=config["synthetic"]["dimensions"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_flag_rates:
    """Measure the recall and false alarms of IQR fences and of the entropy threshold."""
    input:
        job=describe_job("run_flag_rates"),
        detectors=COMPILED_DETECTORS,
        dataset_files=DATASET_FILES,
    output:
        rates=table("flag_rates"),
    log:
        "results/logs/run_flag_rates.log",
    params:
        function="outlierlab.replication.bhutada.flag_rates.experiment:run_flag_rates",
        seed=config["seed"],
        real_share=config["tasks"]["share"],
        real_draws=config["tasks"]["draws"],
        dimension=max(config["synthetic"]["dimensions"]),
        rows=config["synthetic"]["rows"],
        share=config["synthetic"]["share"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_real_tasks:
    """Evaluate every detector, and every k, on each replicate of the real data sets."""
    input:
        job=describe_job("run_real_tasks"),
        detectors=COMPILED_DETECTORS,
        dataset_files=DATASET_FILES,
    output:
        replicates=update("results/real_tasks.parquet"),
        properties=update("results/real_properties.parquet"),
    log:
        "results/logs/run_real_tasks.log",
    priority: 2
    params:
        function="outlierlab.replication.bhutada.real_detection.experiment:run_real_tasks",
        seed=config["seed"],
        tasks=config["tasks"],
    shell:
        RUN_JOB


rule analyze_real_tasks:
    """Compare the detectors across the real data sets."""
    input:
        job=describe_job("analyze_real_tasks"),
        replicates="results/real_tasks.parquet",
        properties="results/real_properties.parquet",
    output:
        k_sweep=table("k_sweep"),
        scores=table("real_detection"),
        ranks=table("detector_ranks"),
        differences=table("detector_differences"),
        by_dataset=table("antihub_by_dataset"),
        predictors=table("antihub_predictors"),
    log:
        "results/logs/analyze_real_tasks.log",
    params:
        function="outlierlab.replication.bhutada.real_detection.analysis:analyze_real_tasks",
    shell:
        RUN_JOB


rule run_detection_by_dimension:
    """Evaluate every detector on the synthetic designs as the dimension grows."""
    input:
        job=describe_job("run_detection_by_dimension"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=update("results/synthetic/dimension.parquet"),
    log:
        "results/logs/run_detection_by_dimension.log",
    priority: 1
    params:
        function="outlierlab.replication.bhutada.synthetic_detection.experiment:run_detection_by_dimension",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimensions=config["synthetic"]["dimensions"],
        share=config["synthetic"]["share"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_effect_of_k:
    """Measure ROC AUC on the synthetic designs as the number of neighbours varies."""
    input:
        job=describe_job("run_effect_of_k"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=update("results/synthetic/k.parquet"),
    log:
        "results/logs/run_effect_of_k.log",
    params:
        function="outlierlab.replication.bhutada.synthetic_detection.experiment:run_effect_of_k",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimension=config["synthetic"]["fixed_dimension"],
        share=config["synthetic"]["share"],
        neighbors=config["synthetic"]["neighbors"],
        neighbor_fractions=config["tasks"]["neighbor_fractions"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_effect_of_share:
    """Measure ROC AUC on the synthetic designs as the fraction of outliers varies."""
    input:
        job=describe_job("run_effect_of_share"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=update("results/synthetic/share.parquet"),
    log:
        "results/logs/run_effect_of_share.log",
    params:
        function="outlierlab.replication.bhutada.synthetic_detection.experiment:run_effect_of_share",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimension=config["synthetic"]["fixed_dimension"],
        shares=config["synthetic"]["shares"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule run_entropy_threshold:
    """Measure the recall and false positive rate of each entropy threshold."""
    input:
        job=describe_job("run_entropy_threshold"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=update("results/synthetic/entropy_threshold.parquet"),
    log:
        "results/logs/run_entropy_threshold.log",
    params:
        function="outlierlab.replication.bhutada.synthetic_detection.experiment:run_entropy_threshold",
        seed=config["seed"],
        rows=config["synthetic"]["rows"],
        dimension=config["synthetic"]["fixed_dimension"],
        share=config["synthetic"]["share"],
        neighbors=config["synthetic"]["entropy_neighbors"],
        repeats=config["synthetic"]["repeats"],
    shell:
        RUN_JOB


rule join_synthetic_detection:
    """Join the four experiments on the synthetic designs into one table."""
    input:
        job=describe_job("join_synthetic_detection"),
        parts=expand(
            "results/synthetic/{name}.parquet",
            name=["dimension", "k", "share", "entropy_threshold"],
        ),
    output:
        joined=table("synthetic_detection"),
    log:
        "results/logs/join_synthetic_detection.log",
    params:
        function="outlierlab.replication.joining:join_experiments",
    shell:
        RUN_JOB


rule run_detector_timing:
    """Measure the detectors' CPU time as the row and column counts grow."""
    input:
        job=describe_job("run_detector_timing"),
        detectors=COMPILED_DETECTORS,
    output:
        summary=table("timing_detectors", timed=True),
    log:
        "results/logs/run_detector_timing.log",
    priority: 1
    params:
        **config["timing"],
        function="outlierlab.replication.bhutada.timing.experiment:run_detector_timing",
        seed=config["seed"],
    shell:
        RUN_JOB
