"""Signs that only a file can show: text and reviewers that recur across products."""
