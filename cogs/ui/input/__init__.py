"""What people type: options, their suggestions, and forms."""
