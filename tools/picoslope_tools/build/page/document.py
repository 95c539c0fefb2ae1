"""Puts the page's own files, MicroPython and the game into one file of HTML."""

import ast
import base64
import gzip
import html
import json
import re
from pathlib import Path
from string import Template

import picoslope_sim
from picoslope.kit.places import NAME
from picoslope_sim.micropython import viper
from picoslope_tools import sources
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import DATA, Extras
from picoslope_tools.build.page.runtime import Runtime
from picoslope_tools.games.modules import Module
from picoslope_tools.games.starter_game import title_of

SIMULATOR = Path(picoslope_sim.__file__).parent
PAGE = SIMULATOR / "page" / "static"
_OF_THE_SIMULATOR = (
    *("encoding/*.py", "page/**/*.py", "saves/*.py", "sketch/*.py", "sketch/*.sketch"),
    "micropython/viper_values.py",
)
# The WebAssembly build has no compiler to machine code, and refuses these.
_DECORATOR = re.compile(r"^ *@micropython\.(viper|native)$", re.MULTILINE)
_HELPER = f"from picoslope_sim.page.viper_stand_ins import viper as {viper.HELPER}"


def build_page(runtime: Runtime, extras: Extras) -> str:
    texts = {path.name: path.read_text("utf-8") for path in sorted(PAGE.rglob("[!.]*.*"))}
    files = {path: data.decode("latin-1") for path, data in _page_files(extras).items()}
    packed = gzip.compress(json.dumps(files, ensure_ascii=False).encode(), mtime=0)
    main = texts.pop("main.js")
    scripts = [
        *(_script(text) for name, text in texts.items() if name.endswith(".js")),
        _script(base64.b64encode(packed).decode(), ' type="text/plain" id="files"'),
        _script(base64.b64encode(runtime.wasm).decode(), ' type="text/plain" id="runtime"'),
        _script(runtime.script.decode(), ' type="module"'),
        _script(main, ' type="module"'),  # modules run last, and in this order
    ]
    title = title_of(extras.game.files[NAME].decode()) if extras.game else "picoslope"
    return Template(texts["page.html"]).substitute(
        title=html.escape(title),
        kind="own" if extras.game else "built-in",
        style=texts["page.css"] + texts["editor.css"],
        editor=texts["editor.html"],
        notice=html.escape(texts["notice.txt"], quote=False),
        scripts="\n".join(scripts),
    )


def _script(text: str, attributes: str = "") -> str:
    return f"<script{attributes}>{text}</script>"


def _page_files(extras: Extras) -> dict[str, bytes]:
    """The firmware's source, its data and a game, by the paths that page/session.py expects."""
    data = game_data() | {path.removeprefix(DATA): it for path, it in extras.levels.items()}
    files = _our_source()
    modules = extras.game.modules if extras.game else {}
    origins = {}
    for module in modules.values():
        path = module.file(".py")
        text, lines = _as_plain_python(module)
        files[f"/game/{path}"] = text.encode()
        origins[path] = (path.removesuffix(Path(path).name) + module.path.name, lines)
    files["/about.json"] = json.dumps({"modules": list(modules), "origins": origins}).encode()
    data |= extras.game.files if extras.game else {}
    return files | {f"/data/{name}": it for name, it in data.items()}


def _our_source() -> dict[str, bytes]:
    """Our viper means the same as plain Python, which is how the simulator runs it too."""
    packages = dict.fromkeys(sources.PACKAGE.rglob("*.py"), sources.PACKAGE)
    packages |= {path: SIMULATOR for it in _OF_THE_SIMULATOR for path in SIMULATOR.glob(it)}
    paths = {path.relative_to(it.parent).as_posix(): path for path, it in packages.items()}
    return {
        f"/lib/{name}": _DECORATOR.sub("", path.read_text("utf-8")).encode()
        for name, path in sorted(paths.items())
        if not name.removeprefix("picoslope/").startswith(("board/", *sources.HOST_ONLY))
    }


def _has_machine_code(module: Module) -> bool:
    marks = (mark for node in ast.walk(module.tree) for mark in getattr(node, "decorator_list", ()))
    return any(ast.unparse(mark) in viper.DECORATORS for mark in marks)


def _as_plain_python(module: Module) -> tuple[str, list[int]]:
    """Returns its text and, if that has been rewritten, the line that each line came from."""
    if not _has_machine_code(module):
        return module.source, []
    tree = viper.rewrite(ast.parse(module.source))
    tree.body[:0] = ast.parse(_HELPER).body
    text = ast.unparse(tree)
    origins = [1] * (text.count("\n") + 1)
    for new, old in zip(_statements(ast.parse(text)), _statements(tree), strict=True):
        origins[new.lineno - 1] = old.lineno
    return text, origins


def _statements(tree: ast.Module) -> list[ast.stmt | ast.ExceptHandler]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt | ast.ExceptHandler)]
