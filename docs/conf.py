from sphinxext_opdoc import __version__

project = "opdoc"
release = __version__
extensions = ["sphinx.ext.autodoc", "numpydoc", "myst_parser", "sphinxext_opdoc"]
exclude_patterns = ["_build"]

myst_heading_anchors = 3
numpydoc_show_class_members = False

html_show_copyright = False
html_theme_options = {"page_width": "1140px", "body_max_width": "none"}
