"""A server's own packs and NPC templates."""
