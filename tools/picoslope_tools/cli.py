"""The `picoslope` command. It loads only the command that is asked for, to start quickly."""

import ast
import importlib
import itertools
import os
import re
import sys
from pathlib import Path

import click

from picoslope_sim.desktop.oled import OledError
from picoslope_sim.emulator.image import ImageError
from picoslope_tools import __version__, commands
from picoslope_tools.errors import UserError, warn

_FOLDER = Path(commands.__file__).parent
NAMES = sorted({path.stem for path in _FOLDER.glob("[a-z]*.py")} - {"options"})
# The packages that playing and flashing do without, and the extra of pyproject.toml that has each.
_EXTRAS = {"rp2040py": "emulator", "matplotlib": "plot"}


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The two options that come before a command can be shortened, as to --ver."""
        whole = [it for it in ("--help", "--version") if args and it.startswith(args[0])]
        return super().parse_args(ctx, whole if len(whole) == 1 else args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str, click.Command, list[str]]:
        name, *words = args
        if name not in NAMES:
            ctx.fail(f"invalid choice of command: {name!r} (choose from {', '.join(NAMES)})")
        command = importlib.import_module(f"{commands.__name__}.{name}").command
        _require_values(command, words)
        return name, command, words

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Reads their docstrings, since importing them all is slow."""
        trees = {name: ast.parse((_FOLDER / f"{name}.py").read_bytes()) for name in NAMES}
        with formatter.section("Commands"):
            formatter.write_dl([(name, ast.get_docstring(it) or "") for name, it in trees.items()])


def _require_values(command: click.Command, words: list[str]) -> None:
    """Click would take the --force of `--out --force` for the name of a file."""
    valued = [
        it.opts[0] for it in command.params if isinstance(it, click.Option) and not it.is_flag
    ]
    for word, following in itertools.pairwise(words):
        if word in valued and re.fullmatch(r"-[^\d ][^ ]*", following):
            raise click.UsageError(f"{word} needs a value")


@click.group(cls=_Commands, no_args_is_help=False)
@click.version_option(__version__, message="%(version)s")
def _picoslope() -> None:
    """A slope-physics game for the Raspberry Pi Pico."""


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    try:
        status = _run(words)
        sys.stdout.flush()
        return status
    except click.UsageError as error:
        return _refuse(_describe(error, words))
    except (UserError, ImageError, OledError) as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if not extra:
            raise
        return _refuse(
            f"this needs {error.name}, which is not installed: in picoslope's folder, run "
            f'`make extras` or `pip install -e ".[{extra}]"`'
        )
    except BrokenPipeError:  # as in `picoslope trace ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        if error.filename is None:
            raise
        return _refuse(f"cannot use {error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        return 130


def _run(words: list[str]) -> int:
    """Not by Click's own `main`, which has other exit statuses for Ctrl-C and a broken pipe."""
    try:
        with _picoslope.make_context(
            "picoslope", [*words], help_option_names=["-h", "--help"]
        ) as ctx:
            passed = _picoslope.invoke(ctx)  # None, from a command that checks nothing
    except click.exceptions.Exit as done:  # as after --help
        return done.exit_code
    return int(passed is False)


def _describe(error: click.UsageError, words: list[str]) -> str:
    message = error.format_message().rstrip(".")
    if isinstance(error, click.MissingParameter) and error.param:  # Click's takes several lines
        name = error.param.opts[0] if isinstance(error.param, click.Option) else error.param.metavar
        message = f"an argument is required: {name}"
    command = f"picoslope {words[0]}" if words and words[0] in NAMES else "picoslope"
    see = " See" if message.endswith(("?", "?)")) else ": see"
    return f"{message[0].lower()}{message[1:]}{see} `{command} --help`"


def _refuse(message: str) -> int:
    warn(message)
    return 2
