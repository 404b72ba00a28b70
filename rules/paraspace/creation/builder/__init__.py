"""The guided builder (ParaSpace, "Creating a Character", pp. 5-10)."""
