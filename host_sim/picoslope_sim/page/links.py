"""Where a link starts the game: `#level=NAME`, `#seed=N` or `#lab`. main.js sees to the rest."""

from picoslope.game.routes import Route, ToEndless, ToLab, ToLevel, ToTitle
from picoslope.game.scenes.endless_menu import SEEDS
from picoslope.kit.assets import OWN_LEVELS
from picoslope.kit.places import key_of
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import DataFiles


class BadLink(Exception):
    """The message is for the player."""


def route_of(link: list[list[str]], files: "DataFiles") -> Route:
    """`link` is each name in the link, with its value."""
    if not link:
        return ToTitle()
    if len(link) > 1:
        raise BadLink("This link names more than one place. Keep one level, seed or lab.")
    name, value = link[0][0].lower(), link[0][1].strip()
    if name == "lab":
        return ToLab()
    if name == "level":
        return ToLevel(_level(value, files))
    if name != "seed":
        raise BadLink(
            f'This link asks for "{name}". '
            + "A link can end in #level=NAME, #seed=NUMBER, #lab or #edit."
        )
    if not (value and all(digit in "0123456789" for digit in value) and int(value) < SEEDS):
        raise BadLink(f'This link has the seed "{value}". Give a number from 0 to {SEEDS - 1}.')
    return ToEndless(int(value))


def _level(name: str, files: "DataFiles") -> str:
    """The page's maker added their own levels to show them, so those come before ours."""
    own = OWN_LEVELS + "/"
    key = key_of(name[len(own) :] if name.startswith(own) else name)
    if key + ".lvl" in files.names(OWN_LEVELS):
        return own + key
    if key + ".lvl" in files.names("levels") and not name.startswith(own):
        return key
    raise BadLink(
        f'This page has no level called "{name}". If you have its .lvl file, drop that here.'
    )
