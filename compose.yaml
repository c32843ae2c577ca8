# The App on PostgreSQL. Put POSTGRES_PASSWORD in a .env file beside this one, run
# "docker compose up", and open the set-up link in the log. For an App that exists,
# add its TFTRIAGE_ variables to that file.
services:
  tftriage:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      TFTRIAGE_DATABASE_URL: postgres://tftriage@database/tftriage?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    ports:
      # Plain HTTP, for a TLS proxy on this host.
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/readyz"]
      interval: 30s
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: tftriage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tftriage]
      interval: 5s

volumes:
  data:
  database:
