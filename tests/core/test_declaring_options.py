"""All that is known of an option follows from its field."""

from typing import Literal

import attrs
import pytest

from pickomino._core.values.options import option, options_of


@pytest.fixture
def options():
    @attrs.frozen
    class Weather:
        rain: bool = attrs.field(default=False, metadata=option("V11", since=4))
        wind: Literal["calm", "breeze", "storm"] = attrs.field(
            default="calm", metadata=option("V12", since=2, newer_values={"storm": 5})
        )
        degrees: int = attrs.field(default=20, metadata=option(None, since=3))

    return options_of(Weather)


def test_its_id_default_and_values(options):
    assert {name: (each.id, each.default, each.values) for name, each in options.items()} == {
        "rain": ("V11", False, (False, True)),
        "wind": ("V12", "calm", ("calm", "breeze", "storm")),
        "degrees": (None, 20, ()),
    }


def test_the_version_that_each_value_needs(options):
    rain, wind = options["rain"], options["wind"]
    assert [rain.version_for(value) for value in rain.values] == [1, 4]
    assert [wind.version_for(value) for value in wind.values] == [1, 2, 5]
    assert (rain.latest_version(), wind.latest_version()) == (4, 5)
