"""Reads army lists and adds their units to a game. Start at `importing`.

`formats` reads other programs' lists, and `typed` reads those that players write. Both use
`inference` to work out what a list leaves unsaid, and both give a `Listing`.
"""
