"""Rules on what text means, and the index of a project that they share.

Shared text is normal in operator documentation, so likeness alone is never a finding. Each
warning rests on a reason why the text belongs elsewhere, and on a second, independent witness.
"""
