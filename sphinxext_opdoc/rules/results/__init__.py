"""Rules that compare the documented outcome with what the code gives."""
