"""Records in files: reading them in blocks, and writing them so that nothing is lost."""
