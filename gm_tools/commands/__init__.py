"""A line in, a reply out. Every front end talks to a `Session`."""
