"""What every game's characters have in common, and the changes that work alike on them."""
