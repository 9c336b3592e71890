"""Around the loop in sgd.py: data, the two backends, failed runs, and the model file."""
