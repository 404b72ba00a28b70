"""Whose turn it is: the prompt and its buttons, orders, nudges and deadlines."""
