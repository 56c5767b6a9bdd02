#!/usr/bin/env bash
# Starts PostgreSQL, NATS and three cango nodes on this machine, to try a
# cluster. Ctrl+C stops them all, and nothing is kept. It needs Go and
# PostgreSQL's programs. Arguments are passed to each cango serve.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/services.sh
source scripts/services.sh

# launch NAME PATTERN COMMAND... starts a process, and waits for a line of its
# output to match PATTERN. It leaves the pattern's groups in BASH_REMATCH.
launch() {
  local name=$1 pattern=$2 log=$scratch/$1.log
  : >"$log"
  "${@:3}" </dev/null >>"$log" 2>&1 &
  children+=($!)
  until [[ $(<"$log") =~ $pattern ]]; do
    kill -0 $! 2>/dev/null || fail "$name did not start: $(<"$log")"
    sleep 0.1
  done
}

echo "Building cango, and starting PostgreSQL and NATS."
cango=$scratch/cango
go build -o "$cango" ./cmd/cango
find_nats
start_postgres
launch nats 'client connections on ([0-9.:]+)' "$nats_server" --jetstream --store_dir "$scratch/nats" --addr 127.0.0.1 --port -1
export CANGO_DB=$postgres_url CANGO_NATS=nats://${BASH_REMATCH[1]}

echo
for n in 1 2 3; do
  launch "node$n" 'ready tcp=([0-9.:]+) ssh=[0-9.]+:([0-9]+)' \
    "$cango" serve --data "$scratch/node$n" --tcp 127.0.0.1:0 --ssh 127.0.0.1:0 "$@"
  echo "Node $n is process $!. Join it with either of:"
  echo "  ssh -p ${BASH_REMATCH[2]} NAME@127.0.0.1"
  echo "  $cango play ${BASH_REMATCH[1]}"
done
cat <<END

Which node runs which room:  $cango admin status --data $scratch/node1
The logs:                    $scratch/*.log
Kill a node to see its rooms move. Ctrl+C stops everything.
END
wait
