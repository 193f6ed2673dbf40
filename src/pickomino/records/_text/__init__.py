"""The text form. `kinds` says what each line is, and `layout` which game it belongs to."""
