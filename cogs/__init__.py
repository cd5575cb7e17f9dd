"""Declares the slash commands, with one file for each group.

A command only turns its options into an order or a query. Its docstring, including the `Args`, is
the text that players see in Discord.
"""
