"""The rules: short generators over the model that do no I/O. `catalogue` lists them."""
