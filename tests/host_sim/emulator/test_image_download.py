"""Downloading the MicroPython image, from a server on this machine."""

import functools
import hashlib
import http.server
import threading

import pytest

from picoslope_sim.emulator import image
from picoslope_tools.cli import main
from support.uf2 import stand_in_image

CONTENT = b"stands in for the image"
OLDER = b"and for an older one"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that the download's address gives."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(image, "SITE", f"http://127.0.0.1:{server.server_port}/")
        for version, content in ((image.USUAL, CONTENT), ("1.24.1", OLDER)):
            known = image.Known(version, hashlib.sha256(content).hexdigest())
            monkeypatch.setitem(image.KNOWN, version, known)
        monkeypatch.setattr(image.Path, "home", lambda: tmp_path)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PICOSLOPE_UF2", str(tmp_path / "cache" / "image.uf2"))
        yield tmp_path / image.USUAL
        server.shutdown()


def test_image_is_downloaded_once(served):
    served.write_bytes(CONTENT)
    assert main(["emulate", "--download"]) == 0
    served.unlink()
    assert main(["emulate", "--download"]) == 0
    assert image.find_image().read_bytes() == CONTENT


def test_an_older_image_is_kept_beside_the_usual_one_and_can_be_named_instead(served, monkeypatch):
    served.with_name("1.24.1").write_bytes(OLDER)
    assert main(["emulate", "--download", "--micropython", "1.24.1"]) == 0
    assert not image.image_path().exists()
    monkeypatch.setenv("PICOSLOPE_UF2", str(image.find_image("1.24.1")))
    assert image.find_image().read_bytes() == OLDER


def test_uf2_downloads_the_image_that_it_needs(served, monkeypatch):
    served.write_bytes(content := stand_in_image())
    known = image.Known(image.USUAL, hashlib.sha256(content).hexdigest())
    monkeypatch.setitem(image.KNOWN, image.USUAL, known)
    assert main(["uf2", "--out", str(served.with_name("game.uf2"))]) == 0
    assert image.find_image().read_bytes() == content


def test_a_wrong_download_is_not_kept(served):
    served.write_bytes(b"something else")
    with pytest.raises(image.ImageError, match="wrong SHA-256"):
        image.download_image()
    assert not image.image_path().exists()


def test_a_failed_download_says_where_to_put_the_file(served):
    with pytest.raises(image.ImageError, match=r"404.*save it as .*image\.uf2"):
        image.download_image()


def test_a_wrong_file_already_there_is_refused_and_left_alone(served):
    image.image_path().parent.mkdir()
    image.image_path().write_bytes(b"mine")
    with pytest.raises(image.ImageError, match="SHA-256 differs"):
        image.download_image()
    assert image.image_path().read_bytes() == b"mine"
