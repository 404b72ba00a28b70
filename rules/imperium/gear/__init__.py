"""What characters carry, buy and use."""
