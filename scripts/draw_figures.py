"""Draw the manual's pictures into docs/images."""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import PercentFormatter

import pickomino as pk
from pickomino import odds, svg

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def draw_reach() -> None:
    """Save reach.svg, a chart of the best chance of reaching each total with a worm."""
    start, totals = pk.State.initial(2), range(21, 41)
    plt.rcParams["svg.hashsalt"] = "pickomino"  # The same file each time.
    figure, axes = plt.subplots(figsize=(7, 3.4), layout="constrained")
    for label, exactly, style in [("this or more", False, "o-"), ("exactly this", True, "s--")]:
        chances = [odds.reach(start, total, exactly=exactly) for total in totals]
        axes.plot(totals, chances, style, label=label, markersize=4)
    axes.set(xlabel="total, with a worm", ylabel="best chance", xticks=totals, ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False)
    figure.savefig(IMAGES / "reach.svg", metadata={"Date": None, "Creator": None})


def draw_table() -> None:
    """Save table.svg, a picture of a game for three in the middle of a turn."""
    stacks, grill = [[22, 29], [24, 31, 26], [27]], [21, 23, 25, 28, 30, 32, 33, 34]
    state = pk.State.setup(stacks, grill=grill, kept="44WW", thrown="235W")
    (IMAGES / "table.svg").write_text(svg.render(state, names=["Ann", "Bob", "Cleo"]), "utf-8")


def draw_turn() -> None:
    """Save docs/images/turn.svg, a picture of a first turn with 44WW kept and 445W thrown."""
    state = pk.State.setup([[], []], kept="44WW", thrown="445W")
    (IMAGES / "turn.svg").write_text(svg.render(state, names=["Ann", "Bob"]), "utf-8")


if __name__ == "__main__":
    draw_turn()
    draw_table()
    draw_reach()
