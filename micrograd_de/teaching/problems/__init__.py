"""What is to be worked out: a network with samples and a loss, or a function at a point."""
