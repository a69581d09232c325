"""Read pages: guides, READMEs, notebooks and example scripts."""
