"""The `network` analysis: from a request to a fitted model, its tables and its findings."""
