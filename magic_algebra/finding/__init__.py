"""Finding one body that meets a statement, or the best one."""
