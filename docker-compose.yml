# The three secrets have no defaults: see docs/operations.md.
services:
  api:
    build: .
    environment:
      CUTLINE_API_KEY: ${CUTLINE_API_KEY:?set it in .env}
      CUTLINE_WEBHOOK_SECRET: ${CUTLINE_WEBHOOK_SECRET:-}
      CUTLINE_DATABASE_URL: postgresql://cutline@postgres/cutline
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      CUTLINE_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    ports:
      - ${CUTLINE_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - cutline:/data
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    restart: unless-stopped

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
