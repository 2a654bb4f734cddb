"""The command line: the only place that prints, opens a user's files or imports a user's code."""
