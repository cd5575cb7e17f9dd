"""The pages, panels and wording of a land battle."""
