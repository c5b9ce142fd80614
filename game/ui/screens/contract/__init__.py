"""A contract is briefed and chosen on one screen."""
