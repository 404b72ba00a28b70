"""What happens in play: its facts, its words, and the record that a scene keeps of both."""
