"""Rules on text that belongs to another operator or parameter.

Shared text is normal in operator documentation, so likeness alone is never a finding. Each
warning rests on a reason why the text belongs elsewhere, and on a second, independent witness.
"""
