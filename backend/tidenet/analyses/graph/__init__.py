"""What every analysis of a network starts from."""
