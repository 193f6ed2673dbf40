"""Records in files: finding their encoding, reading them in blocks, and replacing them."""
