"""Reading what is typed into `/roll`."""
