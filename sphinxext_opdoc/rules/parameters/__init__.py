"""Rules that compare entries and signature lines with what an operator takes."""
