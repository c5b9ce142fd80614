"""The maps and scenarios that ship."""
