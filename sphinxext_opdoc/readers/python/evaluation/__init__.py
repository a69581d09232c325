"""Work out the text that Python source would build, without running any of it."""
