"""The hard level at sea, which scores many moves at once with numpy. Start at `search`."""
