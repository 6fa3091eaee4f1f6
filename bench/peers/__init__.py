"""What the other side of a row runs."""
