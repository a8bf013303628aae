"""Where processes leave snapshots for each other: Redis, or memory when there is only one."""
