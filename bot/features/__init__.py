"""What the bot says and does, by subject. Importing a module registers its handlers."""

import importlib
import pkgutil

for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(module.name)
