"""What any service needs: settings, SQL, caches, threads, loops, errors, metrics and logs."""
