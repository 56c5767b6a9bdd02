#!/usr/bin/env bash
# Runs a command with PostgreSQL and NATS on offer to the tests:
#
#   scripts/with-services.sh go test ./...
set -euo pipefail
# shellcheck source=scripts/services.sh
source "$(dirname "$0")/services.sh"

(($# > 0)) || fail "Give a command, such as: $0 go test ./..."
offer_to_tests
"$@"
