"""The published site: pages from the registry, built by MkDocs with the Material theme."""
