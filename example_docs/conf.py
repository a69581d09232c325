import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "tinyops"
extensions = ["sphinx.ext.autodoc", "numpydoc", "sphinxext_opdoc"]
exclude_patterns = ["drifted", "_build"]
opdoc_registries = ["kernels", "schemas", "bindings"]
html_static_path = ["_static"]
