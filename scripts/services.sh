# shellcheck shell=bash
# Functions that start a private PostgreSQL and find NATS, for the other scripts
# to source. All listens on 127.0.0.1, and is stopped and removed on exit.

nats_module=github.com/nats-io/nats-server/v2@v2.15.3

command -v go >/dev/null || PATH=$PATH:/usr/local/go/bin

scratch=$(mktemp -d)
# children holds the ids of the processes to stop on exit, the last one first.
children=()

stop_services() {
  trap '' INT TERM HUP
  local i
  for ((i = ${#children[@]} - 1; i >= 0; i--)); do
    kill "${children[i]}" 2>/dev/null || true
    wait "${children[i]}" 2>/dev/null || true
  done
  if [[ -f $scratch/postgres/data/postmaster.pid ]]; then
    postgres_tool pg_ctl stop --pgdata data --mode immediate --silent || true
  fi
  rm -rf "$scratch"
}
trap stop_services EXIT
trap 'exit 130' INT TERM HUP

fail() {
  echo "$*" >&2
  exit 1
}

# find_postgres sets postgres_bin, or returns 1. Debian keeps these programs off the path.
find_postgres() {
  local initdb
  for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb; do
    [[ -x $initdb ]] && postgres_bin=$(dirname "$initdb") && return
  done
  return 1
}

# postgres_tool PROGRAM ARG... runs in PostgreSQL's folder, and never as root, which it refuses.
postgres_tool() (
  cd "$scratch/postgres" || exit
  if ((EUID == 0)); then
    exec runuser -u postgres -- "$postgres_bin/$1" "${@:2}"
  fi
  exec "$postgres_bin/$1" "${@:2}"
)

# start_postgres sets postgres_url.
start_postgres() {
  find_postgres || fail "PostgreSQL is missing. Install it, as with: apt-get install postgresql"
  local folder=$scratch/postgres password port
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  mkdir -m 700 "$folder"
  echo "$password" >"$folder/password"
  if ((EUID == 0)); then
    chmod 711 "$scratch"
    chown -R postgres "$folder"
  fi
  postgres_tool initdb --pgdata data --username cango --pwfile password --auth md5 \
    --encoding UTF8 --locale C --no-sync >/dev/null
  # It cannot be asked for any free port, so a few are tried, below those that the system hands out.
  for _ in 1 2 3 4 5; do
    port=$((20000 + RANDOM % 10000))
    if postgres_tool pg_ctl start --pgdata data --log log --silent --options \
      "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c max_connections=400"; then
      # shellcheck disable=SC2034 # for the caller
      postgres_url="postgres://cango:$password@127.0.0.1:$port/postgres?sslmode=disable"
      return
    fi
  done
  fail "PostgreSQL did not start: $(tail -5 "$folder/log")"
}

# find_nats sets nats_server. It is built once, into the user's cache and outside go.mod.
find_nats() {
  local cache=${XDG_CACHE_HOME:-${HOME:-$scratch}/.cache}/cango/nats-${nats_module#*@}
  nats_server=${CANGO_TEST_NATS_SERVER:-$cache/nats-server}
  if [[ ! -x $nats_server ]]; then
    echo "Building $nats_module, this once." >&2
    GOBIN=$cache go install "$nats_module"
  fi
}

# find_pgbouncer sets pgbouncer, or returns 1.
find_pgbouncer() { pgbouncer=$(PATH=$PATH:/usr/sbin command -v pgbouncer); }

# offer_to_tests starts what the PostgreSQL and cluster tests need, and has them fail rather than skip.
offer_to_tests() {
  find_nats
  start_postgres
  find_pgbouncer && export CANGO_TEST_PGBOUNCER=$pgbouncer
  export CANGO_TEST_POSTGRES=$postgres_url CANGO_TEST_NATS_SERVER=$nats_server CANGO_TEST_REQUIRE_SERVICES=1
}
