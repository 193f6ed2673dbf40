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
        dice: int = attrs.field(default=20, metadata=option(None, since=3))

    return options_of(Weather)


def test_its_id_default_and_values(options):
    assert {name: (each.id, each.default, each.values) for name, each in options.items()} == {
        "rain": ("V11", False, (False, True)),
        "wind": ("V12", "calm", ("calm", "breeze", "storm")),
        "dice": (None, 20, ()),
    }


@pytest.mark.parametrize("kind", [int, str, Literal[0, 1], Literal["none", 1], bool | None])
def test_a_type_that_records_could_not_read_back_is_refused(kind):
    degrees = attrs.field(default=0, type=kind, metadata=option("V13", since=4))
    with pytest.raises(TypeError, match="degrees must be a bool or a Literal of strings"):
        options_of(attrs.make_class("Weather", {"degrees": degrees}))


def test_the_version_that_each_value_needs(options):
    rain, wind = options["rain"], options["wind"]
    assert [rain.version_for(value) for value in rain.values] == [1, 4]
    assert [wind.version_for(value) for value in wind.values] == [1, 2, 5]
    assert (rain.latest_version(), wind.latest_version()) == (4, 5)
