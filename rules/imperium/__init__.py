"""The Imperium of Humanity, a D100 campaign for the Justifiers game."""
