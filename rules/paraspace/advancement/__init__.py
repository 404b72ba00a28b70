"""Spending XP."""
