"""Importing the `.gcs` files of GURPS Character Sheet, versions 2 to 5."""
