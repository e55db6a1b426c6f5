"""A folder of studies, and its background jobs."""
