# Sourced by run.sh and test.sh, which set $root: makes .venv and keeps it up to date.

venv="$root/.venv"

fail() {
    echo "$1" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

make_venv() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if is_recent "$python"; then
            "$python" -m venv "$@" "$venv" ||
                fail "Could not make $venv. On Debian or Ubuntu, install python3-venv first."
            return
        fi
    done
    fail "Roundkeeper needs Python 3.11 or newer. Install it, or set PYTHON to its path."
}

install() {
    echo "Installing Roundkeeper's libraries in $venv. This takes a minute or two."
    # An install that was cut short can leave half a package, which pip would take for a whole one.
    if [ -e "$venv/installing" ] || ! is_recent "$venv/bin/python"; then
        make_venv --clear
    elif ! "$venv/bin/python" -m pip --version >/dev/null 2>&1; then
        make_venv
    fi
    : >"$venv/installing"
    status=0
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        -c deploy/constraints.txt -e ".[$1]") || status=$?
    [ "$status" -gt 128 ] || rm "$venv/installing"
    [ "$status" -eq 0 ] || fail "The install failed. Check the network, then run this again."
    # pip compiles the libraries, but not a project that it installs in place.
    "$venv/bin/python" -m compileall -q "$root/bot" "$root/cogs" "$root/rules" || true
}

# ensure_venv EXTRAS: install, unless these extras were installed here from the same files.
ensure_venv() {
    wanted="$root $(cat "$root/pyproject.toml" "$root/deploy/constraints.txt" | cksum)"
    stale=
    for extra in $(echo "$1" | tr , ' '); do
        [ "$(cat "$venv/installed-$extra" 2>/dev/null)" = "$wanted" ] || stale=yes
    done
    if [ -n "$stale" ] || [ -e "$venv/installing" ] || ! is_recent "$venv/bin/python"; then
        # Standard input and output belong to the script being played.
        install "$1" </dev/null >&2
        for extra in $(echo "$1" | tr , ' '); do
            printf '%s\n' "$wanted" >"$venv/installed-$extra"
        done
    fi
}
