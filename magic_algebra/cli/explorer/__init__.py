"""The explorer: lines from a prompt or a script, run by the parser of the command line."""
