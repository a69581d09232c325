"""The version, for the package, the command and the build backend."""

__version__ = "0.2.0"
