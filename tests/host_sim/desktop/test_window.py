"""The simulator's window, on SDL's invisible driver."""

from types import SimpleNamespace

import numpy as np
import pytest

from picoslope.engine import DOWN, LEFT, RIGHT, UP, A, B, Body, Heights
from picoslope_sim.desktop import overlay
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.desktop.pictures import LIT, pixels
from picoslope_sim.desktop.window import RATE, Speaker, Window, pygame, square_wave


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = Window("test")
    yield window
    window.close()


def after(window, *events):
    for kind, fields in events:
        pygame.event.post(pygame.event.Event(kind, fields))
    assert window.poll()
    return window.buttons()


def test_keys_are_buttons_and_a_tap_within_one_tick_counts(window):
    assert after(window, (pygame.KEYDOWN, {"key": pygame.K_RIGHT})) == RIGHT
    tap = [(kind, {"key": pygame.K_SPACE}) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
    assert after(window, *tap) == RIGHT | A
    assert after(window) == RIGHT


def test_gamepad_buttons_and_stick_work_and_let_go_when_unplugged(window):
    def stick(axis, value):
        return pygame.CONTROLLERAXISMOTION, {"instance_id": 3, "axis": axis, "value": value}

    press = pygame.CONTROLLERBUTTONDOWN, {"instance_id": 3, "button": pygame.CONTROLLER_BUTTON_B}
    assert after(window, stick(pygame.CONTROLLER_AXIS_LEFTX, 5000)) == 0
    assert after(window, stick(pygame.CONTROLLER_AXIS_LEFTX, -30000), press) == LEFT | B
    assert after(window, stick(pygame.CONTROLLER_AXIS_LEFTY, 30000)) == LEFT | DOWN | B
    assert after(window, stick(pygame.CONTROLLER_AXIS_LEFTY, -30000)) == LEFT | B  # Up would pause
    assert after(window, stick(pygame.CONTROLLER_AXIS_LEFTX, 0)) == UP | B
    assert after(window, (pygame.CONTROLLERDEVICEREMOVED, {"instance_id": 3})) == 0


def test_escape_closes_the_window(window):
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE))
    assert not window.poll()


def test_pixels_stay_square_and_sharp_at_any_size(window):
    screen = pygame.display.set_mode((400, 300))
    frame = np.random.default_rng(1).bytes(1024)
    window.brightness = 3
    window.show(frame)
    lit = (pygame.surfarray.array3d(screen) == LIT).all(axis=2).T
    assert np.array_equal(lit, np.pad(pixels(frame).repeat(3, 0).repeat(3, 1), ((54, 54), (8, 8))))


def test_the_speaker_holds_a_square_wave_of_the_pitch_until_it_is_stopped(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    speaker = Speaker()
    speaker.tone(660)
    wave = pygame.sndarray.array(pygame.mixer.Channel(0).get_sound())
    assert np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave) == 660
    speaker.tone(0)
    assert not pygame.mixer.get_busy()


@pytest.mark.parametrize("hertz", [16, 262, 2637])
def test_a_note_of_any_pitch_loops_in_tune(hertz):
    wave = np.frombuffer(square_wave(hertz), np.int16)
    rises = np.count_nonzero(wave > np.roll(wave, 1))
    assert rises * RATE / len(wave) == pytest.approx(hertz, rel=0.001)


def test_with_no_sound_card_the_speaker_is_silent(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "there is none")
    Speaker().tone(440)
    assert not pygame.mixer.get_init()


def test_pause_holds_the_game_and_step_gives_one_tick(window):
    board, looks = HostBoard({}, window=window), []

    def later():
        looks.append(None)
        if len(looks) == 5:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_n))
        return False

    board.has_reloaded = later
    after(window, (pygame.KEYDOWN, {"key": pygame.K_p}), (pygame.KEYDOWN, {"key": pygame.K_o}))
    assert (board.wait(), len(looks), window.paused, board.overlay) == (1, 6, True, True)
    after(window, (pygame.KEYDOWN, {"key": pygame.K_p}))
    assert board.wait() >= 1
    assert len(looks) == 7


def test_the_overlay_draws_the_surface_and_the_velocity_where_they_are():
    body = Body(Heights([60 - x // 2 for x in range(100)], 64))
    body.place(50, 0, -400)
    image = np.asarray(overlay.draw_overlay(bytes(1024), SimpleNamespace(body=body)).convert("RGB"))

    def points(colour):
        ys, xs = np.nonzero((image[:-75] == colour).all(axis=2))
        return xs / overlay.SCALE, ys / overlay.SCALE

    xs, ys = points(overlay.SURFACE)
    assert np.abs(ys - (60.5 - xs / 2)).max() < 1.5  # half a stair, and the dot at the contact
    assert np.ptp(xs) > 15
    xs, ys = points(overlay.VELOCITY)
    assert xs.min() == pytest.approx((body.x + 8 * body.vx) / 256, abs=0.5)
    assert points(overlay.SENSOR)[1].min() == pytest.approx(body.y / 256 - 8, abs=0.5)


def test_each_brightness_is_brighter_than_the_last(window):
    lights = []
    for window.brightness in range(4):
        window.show(b"\xff" * 1024)
        lights.append(int(pygame.surfarray.array3d(pygame.display.get_surface()).max()))
    assert np.diff(lights).min() > 30


def test_the_keys_a_and_b_are_those_buttons(window):
    assert after(window, (pygame.KEYDOWN, {"key": pygame.K_a})) == A
    assert after(window, (pygame.KEYDOWN, {"key": pygame.K_b})) == A | B
