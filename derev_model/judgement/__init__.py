"""From evidence to verdicts, a grade and the reasons for them. It reads no text."""
