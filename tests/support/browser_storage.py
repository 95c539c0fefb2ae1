"""A browser's storage, as the page's Python is given it."""

import json


class Storage:
    """It refuses a value if `refuses(key)`, and keeps a list of its changes."""

    def __init__(self, values=()):
        self.values, self.changes = dict(values), []
        self.refuses = lambda key: False

    def keys(self, prefix):
        return json.dumps([key[len(prefix) :] for key in self.values if key.startswith(prefix)])

    def get(self, key):
        return self.values.get(key)

    def set(self, key, value):
        if not self.refuses(key):
            self.apply([(key, value)])
        return not self.refuses(key)

    def remove(self, key):
        self.apply([(key, None)])
        return True

    def apply(self, changes):
        self.changes += changes
        self.values = {
            key: it for key, it in (self.values | dict(changes)).items() if it is not None
        }
