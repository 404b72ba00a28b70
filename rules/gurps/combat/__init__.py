"""Fights: turn order, attacks, defences and manoeuvres."""
