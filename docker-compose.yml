# The three secrets have no defaults: see docs/reference/operations.md.
x-stores: &stores
  CUTLINE_DATABASE_URL: postgresql://cutline@postgres/cutline
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  CUTLINE_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0

x-cutline: &cutline
  build: .
  init: true
  volumes:
    - cutline:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  # The one published port, so that `api` can be scaled.
  proxy:
    image: haproxy:lts-alpine
    ports:
      - ${CUTLINE_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - ./deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ulimits:
      nofile: 262144
    stop_signal: SIGTERM # its usual signal waits for every subscriber to leave
    depends_on:
      - api
    restart: unless-stopped

  api:
    <<: *cutline
    environment:
      <<: *stores
      CUTLINE_API_KEY: ${CUTLINE_API_KEY:?set it in .env}
      CUTLINE_PREVIOUS_API_KEY: ${CUTLINE_PREVIOUS_API_KEY:-}
      CUTLINE_WEBHOOK_SECRET: ${CUTLINE_WEBHOOK_SECRET:-}
      CUTLINE_PREVIOUS_WEBHOOK_SECRET: ${CUTLINE_PREVIOUS_WEBHOOK_SECRET:-}
      CUTLINE_PRIVATE_READS: ${CUTLINE_PRIVATE_READS:-}
      CUTLINE_PUBLIC_BOOKS: ${CUTLINE_PUBLIC_BOOKS:-}
      CUTLINE_CORS_ORIGINS: ${CUTLINE_CORS_ORIGINS:-}
      CUTLINE_RATE_LIMIT: ${CUTLINE_RATE_LIMIT:-}
      CUTLINE_SUBSCRIBER_LIMIT: ${CUTLINE_SUBSCRIBER_LIMIT:-}
      FORWARDED_ALLOW_IPS: "*" # clients reach it only through the proxy
    ulimits:
      nofile: 65536

  worker:
    <<: *cutline
    command: [cutline, worker, --metrics-port, "9100", --host, 0.0.0.0]
    environment: *stores
    healthcheck:
      disable: true # the image's check is for a server

  redis:
    image: redis:7-alpine
    # Nothing is saved, since all that it holds can be rebuilt from PostgreSQL.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
    restart: unless-stopped

  postgres:
    image: postgres:15-alpine
    environment:
      POSTGRES_USER: cutline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, cutline]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

volumes:
  cutline:
  postgres:
