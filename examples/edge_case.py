"""Settle an argument: what does this bust cost under each preset?"""

import pickomino as pk

for preset in pk.PRESETS:
    state = pk.State.setup([[36, 22], []], grill=[21, 35], kept="55544", thrown="445", rules=preset)
    story = "; ".join(event.describe(["Ann", "Bob"]) for event in state.events(pk.Bust()))
    print(f"{preset}: {story}")
