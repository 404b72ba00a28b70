# From the project's root: docker build -f deploy/Dockerfile -t roundkeeper .
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY deploy/constraints.txt deploy/
COPY bot bot
COPY cogs cogs
COPY rules rules
RUN python -m venv /opt/roundkeeper \
    && /opt/roundkeeper/bin/pip install --no-cache-dir -c deploy/constraints.txt '.[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/roundkeeper /opt/roundkeeper
RUN useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin roundkeeper \
    && install -d -o roundkeeper -g roundkeeper -m 700 /data
# The port is on the container's own loopback, for the health check alone.
ENV PATH=/opt/roundkeeper/bin:$PATH \
    HOME=/data \
    ROUNDKEEPER_DATABASE=/data/roundkeeper.db \
    ROUNDKEEPER_BACKUPS=/data/backups \
    ROUNDKEEPER_METRICS_PORT=9180
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as r; port = os.environ.get('ROUNDKEEPER_METRICS_PORT'); port and r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{port}/health')"]
ENTRYPOINT ["roundkeeper"]
CMD ["run"]
