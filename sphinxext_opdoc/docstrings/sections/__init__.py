"""Read headings, fields and entries, broken ones included."""
