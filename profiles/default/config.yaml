# Snakemake reads this profile by itself, and lets it overrule any other. So it sets the cores only
# if no other profile is named, on the command line or in the environment.
__use_yte__: true
__definitions__:
  - import os, sys
  - has_option = any(word.startswith("--profile") for word in sys.argv)
?if not has_option and not os.environ.get("SNAKEMAKE_PROFILE"):
  cores: all
# Progress is shown, but not each job's list of files. `--quiet host` brings that list back.
quiet: [rules, host]
rerun-incomplete: true
# Snakemake's own lock outlives a killed run. The workflow takes one that the system releases.
nolock: true
# The default scheduler needs a solver that is not built for every processor.
scheduler: greedy
