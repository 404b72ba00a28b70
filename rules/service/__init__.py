"""The rules service: each command is one transaction that loads, authorises, applies and saves."""
