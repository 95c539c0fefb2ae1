import os
import sys

# `python -m` looks in the current folder first, where a game may have a `random.py` of its own.
if sys.path[0] == os.getcwd():
    sys.path.append(sys.path.pop(0))

from picoslope_tools.cli import main

raise SystemExit(main())
