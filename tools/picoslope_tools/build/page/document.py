"""Puts the page's own files, MicroPython and the game into one file of HTML."""

import base64
import gzip
import html
import json
from string import Template

from picoslope.kit.places import NAME
from picoslope_tools.build.installation import Extras
from picoslope_tools.build.page.file_system import SIMULATOR, page_files
from picoslope_tools.build.page.runtime import Runtime
from picoslope_tools.games.starter_game import title_of

PAGE = SIMULATOR / "page" / "static"


def build_page(runtime: Runtime, extras: Extras) -> str:
    texts = {path.name: path.read_text("utf-8") for path in sorted(PAGE.glob("[!.]*"))}
    files = {path: data.decode("latin-1") for path, data in page_files(extras).items()}
    packed = gzip.compress(json.dumps(files, ensure_ascii=False).encode(), mtime=0)
    main = texts.pop("main.js")
    scripts = [
        *(_script(text) for name, text in texts.items() if name.endswith(".js")),
        _script(base64.b64encode(packed).decode(), ' type="text/plain" id="files"'),
        _script(base64.b64encode(runtime.wasm).decode(), ' type="text/plain" id="runtime"'),
        _script(runtime.script.decode(), ' type="module"'),
        _script(main, ' type="module"'),  # modules run last, and in this order
    ]
    return Template(texts["page.html"]).substitute(
        title=html.escape(
            title_of(extras.game.files[NAME].decode()) if extras.game else "picoslope"
        ),
        kind="own" if extras.game else "built-in",
        style=texts["page.css"],
        notice=html.escape(texts["notice.txt"], quote=False),
        scripts="\n".join(scripts),
    )


def _script(text: str, attributes: str = "") -> str:
    return f"<script{attributes}>{text}</script>"
