import re

import pytest

from helpers import ROOT, output_of


@pytest.mark.training
def test_train_agent():
    screen = output_of(ROOT / "examples" / "train_agent.py", 150)
    before, after = map(int, re.findall(r"(\d+)%", screen))
    assert before < 70 < 90 < after
