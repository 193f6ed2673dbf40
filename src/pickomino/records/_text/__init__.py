"""The text form.

A typed line is first tidied (`tidy`), and then read by a strict grammar (`headers`, `turns`,
`steps`). A record with a version header was written by a program, and is never tidied.
"""
