"""Should I roll again? The odds of each choice in one position."""

import pickomino as pk
from pickomino import odds

state = pk.State.setup([[22], [26]], kept="WWW44")
print(state, end="\n\n")
for advice in odds.advise(state, "lead"):
    print(f"{advice.action!s:8} lead {advice.value:+.2f}, bust {advice.bust_chance:.0%}")
print(f"Playing only to steal 26 works {odds.reach(state, 26, exactly=True):.0%} of the time.")
