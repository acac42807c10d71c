"""A registry on disk: its versions, candidates and configurations, their digests and history."""
