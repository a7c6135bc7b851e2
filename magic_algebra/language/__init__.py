"""What can be said: terms, the table of functions, domains and statements."""
