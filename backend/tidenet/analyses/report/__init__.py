"""report.html: one self-contained page on what a run did and found."""
