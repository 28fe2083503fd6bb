"""What the server keeps: rows in a database, and files in the data folder."""
