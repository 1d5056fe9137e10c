# A server, a worker, Postgres and Redis. Put POSTGRES_PASSWORD (letters and digits), DUGOUT_PUBLIC_URL and any other settings in .env.
name: dugout

x-dugout: &dugout
  build: .
  restart: unless-stopped
  stop_grace_period: 15s
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgres://dugout:${POSTGRES_PASSWORD:?set it in .env}@postgres/dugout
    REDIS_URL: redis://redis
    DUGOUT_BACKUP_DIR: /data/backups
    DUGOUT_TRUSTED_PROXIES: 172.29.40.1
  volumes: [data:/data]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  server:
    <<: *dugout
    # On loopback, for a proxy that holds the certificate.
    ports: ["127.0.0.1:4000:4000"]

  worker:
    <<: *dugout
    command: [worker]
    healthcheck: { disable: true }

  # No newer than the image's pg_dump, which refuses a newer server.
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: dugout
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dugout]
      interval: 2s
      retries: 30

  # It holds nothing that must outlive it.
  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, volatile-ttl]

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.40.0/24, gateway: 172.29.40.1 }]

volumes:
  data:
  postgres:
