#!/bin/sh
# Runs the tests on every core. Arguments go to pytest, with paths from the project's root.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P)
. "$root/deploy/venv.sh"

ensure_venv web,test
cd "$root"
exec "$venv/bin/python" -m pytest -n auto "$@"
