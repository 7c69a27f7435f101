"""From a corpus to a classifier: silver labels, n-gram selection, SVM, export and calibration."""
