FROM node:22-bookworm-slim AS web
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.npm npm ci --no-audit --no-fund && npm run build -w web

FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
COPY --from=web /source/web/dist web/dist
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --locked --release && cp target/release/dugout /usr/local/bin

# Postgres is for the private database, and for pg_dump when DATABASE_URL names another.
FROM debian:bookworm-slim
RUN mkdir -p /etc/postgresql-common/createcluster.d \
    && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl postgresql-15 tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 10001 --home-dir /data dugout \
    && install -d -o dugout -m 0700 /data
COPY --from=build /usr/local/bin/dugout /usr/local/bin/

USER dugout
# Links lead to http://127.0.0.1:4000 until DUGOUT_PUBLIC_URL says where people reach the server.
ENV DUGOUT_DATA_DIR=/data DUGOUT_LISTEN=0.0.0.0:4000
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s CMD ["curl", "-fsS", "http://127.0.0.1:4000/readyz"]
# tini reaps the processes that a crashed Postgres leaves behind.
ENTRYPOINT ["tini", "--", "dugout"]
CMD ["serve"]
