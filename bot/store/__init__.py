"""What is kept on disk: all the SQL, and the host's scenario files."""
