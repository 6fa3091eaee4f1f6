"""The user's files, positions in them, and strings that remember where they were written."""
