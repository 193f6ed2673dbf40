"""The rules engine. Private: use the names that `pickomino` exports."""
