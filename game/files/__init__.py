"""Reading and writing maps, scenarios, units and replays."""
