"""The benchmark that `make bench` runs. Where possible, a figure is a ratio within one run."""
