"""The build puts every name that the scenes use into this module, and the game loads it first.

The heap budget needs this. MicroPython keeps each name that it has met for good, and once it has
met about 1,300 it takes 7.5 KB for a table of them. If that happened as scenes came and went, these
would be left in the middle of the heap, where a level needs one unbroken block.
"""
