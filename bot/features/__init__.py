"""Every feature's handlers, pages and narration.

Importing this package imports them all, which registers their handlers.
"""

import importlib
import pkgutil

for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(module.name)
