"""The log of what happened, and taking it back or playing it again."""
