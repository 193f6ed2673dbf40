"""The online table from a clone: the same as `pickomino serve`, with the same arguments."""

import sys

from pickomino import cli

if __name__ == "__main__":
    sys.exit(cli.main(["serve", *sys.argv[1:]]))
