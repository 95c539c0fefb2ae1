# picoslope's main.py. This one finishes an update, and then puts the real one in its place.
"""While this is main.py the game cannot start, so it does no harm that its files are mixed.

It can be cut off and run again any number of times. `picoslope flash` adds the call at the end.
"""

import errno
import os


def finish(staging: str, moves: "dict[str, str]", removals: "list[str]", start: bool) -> None:
    for path in removals:
        try:
            os.remove("/" + path)
        except OSError:
            pass
        try:
            while path := path.rpartition("/")[0]:
                os.rmdir("/" + path)  # only if that left it empty
        except OSError:
            pass

    made = [""]
    for path, name in moves.items():
        if path != "main.py":
            _make_folder(path.rpartition("/")[0], made)
            # Just try: after a cut in mid-rename, `listdir` can leave out a file that is there.
            try:
                os.rename(f"/{staging}/{name}", "/" + path)
            except OSError as error:
                if error.args[0] != errno.ENOENT:  # moved already
                    raise
    os.rename(f"/{staging}/{moves['main.py']}", "/main.py")
    try:
        os.rmdir("/" + staging)
    except OSError:
        pass

    if start:
        with open("/main.py") as file:
            code = file.read()
        exec(code, {"__name__": "__main__"})


def _make_folder(path: str, made: "list[str]") -> None:
    if path not in made:
        _make_folder(path.rpartition("/")[0], made)
        made.append(path)
        try:
            os.mkdir("/" + path)
        except OSError:  # it is there already
            pass
