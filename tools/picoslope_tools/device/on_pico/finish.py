# picoslope's main.py. This one finishes an update, and then puts the real one in its place.
"""While this stands in for it the game cannot start, so it does no harm that its files are mixed.

It can be cut off and run again any number of times. `picoslope flash` adds the call at the end.
"""

import errno
import os


def finish(staging: str, entry: str) -> None:
    """Each line of the plan is a staged file's name, or "-" for none, and then a path."""
    # After a cut in mid-rename, littlefs can overlook a file until it is asked to change something.
    remove(staging + "/nothing")
    if exists(staging + "/plan"):
        with open(f"/{staging}/plan") as plan:
            while line := plan.readline():
                name, _, path = line[:-1].partition(" ")
                if name == "-":
                    remove(path)
                elif exists(f"{staging}/{name}"):  # or else it has been moved already
                    move(f"{staging}/{name}", path)
        os.remove(f"/{staging}/plan")
    move(staging + "/entry", entry)
    try:
        os.rmdir("/" + staging)
    except OSError:
        pass

    if __name__ != "update":  # which is what `picoslope flash` runs it as
        with open("/" + entry) as file:
            code = file.read()
        exec(code, {"__name__": __name__})


def remove(path: str) -> None:
    """And any folders that this leaves empty."""
    if exists(path):
        os.remove("/" + path)
    while path := path.rpartition("/")[0]:
        try:
            os.rmdir("/" + path)
        except OSError:  # it is not empty, or is gone already
            pass


def move(path: str, to: str) -> None:
    make_folder(to.rpartition("/")[0])
    os.rename("/" + path, "/" + to)


def make_folder(path: str) -> None:
    if path and not exists(path):
        make_folder(path.rpartition("/")[0])
        os.mkdir("/" + path)


def exists(path: str) -> bool:
    try:
        os.stat("/" + path)
    except OSError as error:
        if error.args[0] != errno.ENOENT:
            raise
        return False
    return True
