"""Which mechanism made a network, and how alike two networks are."""
