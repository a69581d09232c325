"""The one error that ends a run."""


class UsageError(Exception):
    """The job cannot be done as it was asked for. The message says why, for the user."""
