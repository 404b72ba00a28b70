"""What `/status` tells a person of all that has happened since they last looked."""
