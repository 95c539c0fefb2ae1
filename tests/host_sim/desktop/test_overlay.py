"""The overlay of what a body senses."""

import numpy as np
import pytest

from picoslope_sim.desktop.overlay import SCALE, SENSOR, draw_overlay
from support.playing import Session, proof


@pytest.mark.parametrize("zoom", [32, 24, 16])
def test_its_disc_is_on_the_hero_at_every_zoom(zoom):
    session, keys = Session("rollers"), iter(proof("rollers"))
    while session.scene.camera.zoom != zoom:
        session.press(bytes([next(keys)]))
    body, camera = session.scene.body, session.scene.camera
    picture = np.asarray(draw_overlay(session.frame, session.scene).convert("RGB"))
    rows, columns = np.nonzero((picture == SENSOR).all(axis=2))
    hero = ((body.x / 256 - camera.left) * zoom / 32, (body.y / 256 - camera.top) * zoom / 32)
    assert (columns.mean() / SCALE, rows.mean() / SCALE) == pytest.approx(hero, abs=2)
