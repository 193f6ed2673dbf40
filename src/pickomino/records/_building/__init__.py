"""The builder: it replays a draft through the rules, and checks what the draft states."""
