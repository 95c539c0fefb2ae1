"""A module for each command. Its docstring is the help, and `command` is what runs."""
