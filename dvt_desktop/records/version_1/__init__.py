"""Everything that is needed to read the records of release 1.0, and to bring them up to date."""
