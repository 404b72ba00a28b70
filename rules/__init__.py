"""The games: dice, shared rules, each system and the service. No Discord and no SQL."""
