"""Reading numbers, names, lists and dice as players type them."""
