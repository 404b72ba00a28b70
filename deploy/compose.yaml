# From the project's root, with DISCORD_TOKEN in .env:
#   docker compose -f deploy/compose.yaml up -d --build
name: roundkeeper

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    volumes:
      - data:/data
    restart: unless-stopped
    # Longer than the 20 seconds that the bot gives commands under way.
    stop_grace_period: 45s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
