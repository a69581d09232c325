"""Prove edits safe, and make them.

An edit passes three proofs: `judging.proof` reads the new documentation, `exposure` asks what the
project's code does with that text, and `splicing` and `fixer` read the new file before it is
written.
"""
