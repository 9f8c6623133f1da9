services:
  bot:
    build: .
    restart: unless-stopped
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?put DISCORD_TOKEN in .env}
      ENGINE_WORKERS: ${ENGINE_WORKERS:-1}
      BACKUPS_KEPT: ${BACKUPS_KEPT:-7}
      OPERATOR_CONTACT: ${OPERATOR_CONTACT:-}
      # The touch board also needs a published port: see docs/public-address.md.
      PUBLIC_URL: ${PUBLIC_URL:-}
      WEB_HOST: 0.0.0.0
      LOG_LEVEL: ${LOG_LEVEL:-INFO}
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    init: true

volumes:
  data:
