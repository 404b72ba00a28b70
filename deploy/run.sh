#!/bin/sh
# Runs Roundkeeper with the given arguments, installing it first if need be.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)
. "$root/deploy/venv.sh"

ensure_venv web
exec "$venv/bin/roundkeeper" "$@"
