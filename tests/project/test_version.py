import re

import pickomino

from helpers import ROOT


def test_the_changelog_opens_with_this_version_and_goes_back_in_order():
    headings = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.MULTILINE)
    versions = [tuple(map(int, heading.split("."))) for heading in headings]
    assert headings[0] == pickomino.__version__
    assert versions == sorted(set(versions), reverse=True)
