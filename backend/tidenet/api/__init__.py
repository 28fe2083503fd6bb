"""The REST API, one module per resource, and the page."""
