"""The model folder: data only, complete in itself, and checked as it is opened."""
