"""What the example DAGs share."""
