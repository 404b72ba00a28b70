#!/bin/sh
# Runs a command beside a throwaway PostgreSQL on loopback, named in ROUNDKEEPER_TEST_POSTGRES.
set -eu

initdb=$(ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | sort -V | tail -n 1)
initdb=${initdb:-$(command -v initdb)} || {
    echo "PostgreSQL's server is not installed. On Debian: apt-get install postgresql" >&2
    exit 1
}
bin=$(dirname "$initdb")
folder=$(mktemp -d)

# PostgreSQL will not run as root.
as_owner() {
    if [ "$(id -u)" -eq 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

stop() {
    as_owner "$bin/pg_ctl" -D "$folder/data" -m immediate stop >/dev/null 2>&1 || true
    rm -rf "$folder"
}
trap stop EXIT
trap 'exit 130' INT TERM HUP

password=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
echo "$password" >"$folder/password"
# It offers TLS as localhost. ROUNDKEEPER_TEST_POSTGRES_CERT names its self-signed certificate.
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
    -subj /CN=localhost -addext subjectAltName=DNS:localhost \
    -keyout "$folder/key" -out "$folder/cert" 2>/dev/null
[ "$(id -u)" -ne 0 ] || chown -R postgres "$folder"
as_owner "$bin/initdb" -D "$folder/data" -U postgres -A scram-sha-256 -E UTF8 --no-locale \
    --no-sync --pwfile "$folder/password" >/dev/null
as_owner "$bin/pg_ctl" -D "$folder/data" -l "$folder/log" -w \
    -o "-h 127.0.0.1 -p $port -k $folder -l --ssl_cert_file=$folder/cert --ssl_key_file=$folder/key" \
    start >/dev/null

export ROUNDKEEPER_TEST_POSTGRES_CERT="$folder/cert"
ROUNDKEEPER_TEST_POSTGRES="postgresql://postgres:$password@127.0.0.1:$port/postgres" "$@"
