"""Read the texts of operators that C++ registers."""
