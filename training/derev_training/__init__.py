"""The `derev-train` command: corpus to silver labels to SVM to model folder."""
