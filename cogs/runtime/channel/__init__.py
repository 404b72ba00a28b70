"""What the bot posts in a channel by itself: boards, pins, nudges and deadlines."""
