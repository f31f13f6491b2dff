# To name an account or a partition, copy this folder and add to default-resources, for example:
#   slurm_account: my-lab
#   slurm_partition: short
executor: slurm
jobs: 50
cores: 64 # the most threads that one job may ask for
latency-wait: 60
# Jobs on a user's table ask for more, in step with its size.
default-resources:
  mem_mb: 2000
  runtime: 30
