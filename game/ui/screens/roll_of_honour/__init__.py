"""The roll of honour lists the soldiers who are serving, and those who have died."""
