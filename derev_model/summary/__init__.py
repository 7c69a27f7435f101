"""From the verdicts on a product's reviews to its grade and reasons."""
