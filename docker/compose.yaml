# cp docker/env.example docker/.env, fill it in, then: docker compose -f docker/compose.yaml up --build
name: curbside

x-curbside: &curbside
  build: { context: .., dockerfile: docker/Dockerfile }
  init: true
  env_file: [.env]
  environment: &environment
    DATABASE_URL: postgresql://curbside:${POSTGRES_PASSWORD:?set it in docker/.env}@database/curbside
    CELERY_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in docker/.env}@broker/0
    ELASTICSEARCH_URL: http://search:9200
    ELASTICSEARCH_REPLICAS: "0"
    CURBSIDE_SECRET_KEY: ${CURBSIDE_SECRET_KEY:?set it in docker/.env}
    CURBSIDE_ADMIN_PASSWORD: ""
  volumes: [data:/data]
  networks: [default, servers]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-part: &part
  <<: *curbside
  restart: unless-stopped
  depends_on:
    administrator: { condition: service_completed_successfully }
    broker: { condition: service_healthy }
    search: { condition: service_healthy }

x-patient: &patient { interval: 30s, timeout: 20s, start_period: 2m }

services:
  setup:
    <<: *curbside
    command: [setup]
    healthcheck: { disable: true }
    depends_on:
      database: { condition: service_healthy }

  # Until an account exists, the site refuses every request from outside its own container.
  administrator:
    <<: *curbside
    command: [first_admin]
    environment:
      <<: *environment
      CURBSIDE_ADMIN_USERNAME: ${CURBSIDE_ADMIN_USERNAME:?set it in docker/.env}
      CURBSIDE_ADMIN_PASSWORD: ${CURBSIDE_ADMIN_PASSWORD:?set it in docker/.env}
    healthcheck: { disable: true }
    depends_on:
      setup: { condition: service_completed_successfully }

  # Checked at /healthz, as the image says. Put a proxy with TLS in front of it.
  site:
    <<: *part
    command: [serve, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]

  questions:
    <<: *part
    command: [worker, questions]
    healthcheck: { <<: *patient, test: [CMD, curbside, doctor, --running, questions] }

  bulk:
    <<: *part
    command: [worker, bulk]
    healthcheck: { <<: *patient, test: [CMD, curbside, doctor, --running, bulk] }

  scheduler:
    <<: *part
    command: [scheduler]
    healthcheck: { <<: *patient, test: [CMD, curbside, doctor, --running, scheduler] }

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: curbside
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes: [database:/var/lib/postgresql/data]
    networks: [servers]
    shm_size: 256m
    healthcheck: { test: [CMD, pg_isready, --host, 127.0.0.1, --username, curbside], interval: 5s, start_period: 1m }

  # It keeps nothing: the database says which jobs are waiting.
  broker:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in docker/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in docker/.env}
    networks: [servers]
    healthcheck: { test: [CMD-SHELL, "redis-cli ping | grep -q PONG"], interval: 5s }

  # It holds only published citations, and only Curbside's containers can reach it.
  search:
    image: opensearchproject/opensearch:3.5.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: [search:/usr/share/opensearch/data]
    networks: [servers]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow"]
      interval: 10s
      start_period: 2m

networks:
  servers: { internal: true }

volumes:
  data:
  database:
  search:
