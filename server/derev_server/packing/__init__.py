"""Packing the browser extension: plain, or with the model and its runtime inside."""
