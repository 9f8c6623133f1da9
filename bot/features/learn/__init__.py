"""`/learn`: ten tiny lessons on a private pad."""
