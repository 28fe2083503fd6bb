"""What each analysis did, as the methods section of a paper would say it."""
