"""One folder for each feature. Its `handlers` and `views` speak Discord, and the rest is use cases.

A feature is found by its folder. It may import another only if pyproject.toml says so, and then
only what that one's `__init__.py`, `handlers` or `views` offers.
"""
