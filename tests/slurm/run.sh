#!/usr/bin/env bash
# Runs the replication on a real one-node Slurm cluster, and compares its tables with the committed
# ones. The cluster lives in namespaces of its own, so it touches no other Slurm and no network.
#
# Needs root, the project's environment on PATH, and Debian's packages:
#   apt-get install slurmctld slurmd slurm-client munge iproute2
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
[ "${1:-}" = inside ] || exec unshare --net --uts --mount bash "$0" inside

dir=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$dir"' EXIT
mkdir "$dir"/{etc,state,spool,profile}
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo

cat >"$dir/etc/slurm.conf" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$dir/munge.sock
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MinJobAge=43200
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mount --bind "$dir/etc" /etc/slurm # not SLURM_CONF, which Snakemake's plugin unsets

(umask 077 && head -c 1024 /dev/urandom >"$dir/munge.key")
munged -F -f --key-file "$dir/munge.key" --socket "$dir/munge.sock" \
    --pid-file "$dir/munge.pid" --seed-file "$dir/munge.seed" &>"$dir/munged.log" &
sleep 1
slurmctld -D &>"$dir/slurmctld.log" &
slurmd -D -N localhost &>"$dir/slurmd.log" &
timeout 60 bash -c 'until sinfo -h 2>/dev/null | grep -q idle; do sleep 1; done'

# The project's profile, plus what a cluster without an accounting database needs.
cat "$root/profiles/slurm/config.yaml" - >"$dir/profile/config.yaml" <<PROFILE
  slurm_partition: main
slurm-status-command: squeue
slurm-no-account: true
slurm-init-seconds-before-status-checks: 2
PROFILE
outlierlab reproduce "$dir/run" --offline --profile "$dir/profile" ||
    { tail -40 "$dir/run/results/logs/snakemake.log" && exit 1; }

jobs=$(squeue -h --states=COMPLETED | wc -l)
[ "$jobs" -gt 0 ]
diff -r --exclude='timing_*' "$root/tables" "$dir/run/tables"
echo "Slurm ran $jobs jobs, and gave the same tables."
