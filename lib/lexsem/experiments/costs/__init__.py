"""The time and memory of the commands and the chapters."""
