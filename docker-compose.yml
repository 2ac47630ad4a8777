name: sandtable

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      db:
        condition: service_healthy
    environment:
      # The password stays out of the URL, where its special characters would need escaping.
      SANDTABLE_DATABASE_URL: postgresql://sandtable@db:5432/sandtable
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a database password and set it in .env}
      # A name with no value is passed on only when it is set.
      SANDTABLE_PUBLIC_URL:
      SANDTABLE_TRUSTED_PROXY:
      SANDTABLE_HOST_TOKEN:
      SANDTABLE_RATE_LIMIT:
    ports:
      - "${PUBLISH_ADDRESS:-127.0.0.1}:${PUBLISH_PORT:-8000}:8000"

  db:
    image: postgres:18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: sandtable
      POSTGRES_DB: sandtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a database password and set it in .env}
    volumes:
      # From version 18 the image keeps its data in /var/lib/postgresql/MAJOR/docker.
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first-start server answers on the socket before the database is ready.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=sandtable"]
      interval: 5s
      timeout: 5s
      start_period: 60s

volumes:
  database:
