"""The hard admiral, which searches many moves at once with numpy."""
