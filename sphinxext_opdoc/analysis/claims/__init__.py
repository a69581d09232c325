"""What entries claim, in the ways that people put it: defaults, values, types and markers."""
