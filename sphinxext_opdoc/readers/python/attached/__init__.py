"""Read the docstrings that a call, a decorator or an assignment attaches."""
