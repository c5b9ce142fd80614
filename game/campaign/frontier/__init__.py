"""A frontier is a campaign whose stops, contracts and finale are made as the company goes."""
