"""No fault may lose a save. The flash here is real littlefs, under the firmware's own Folder."""

import io
import threading
from pathlib import Path

import pytest

from picoslope.board import folder
from picoslope.game.storage.ghost_files import seek_path
from picoslope.game.storage.progress import score_line
from picoslope.game.storage.saves import SAVE
from picoslope.kit.save_file import EVERY_LINE, Unreadable, search
from picoslope_sim.desktop.storage import Disk
from picoslope_sim.saves.memory import Memory
from picoslope_tools.levels.loading import compile_level
from support.flash_chip import HostPico
from support.paths import FIXTURES
from support.playing import FINISH, Session, course
from support.saved import (
    EDITION,
    contents,
    editions,
    finish,
    opened,
    progress_in,
    save_with,
)


def on_flash(pico):
    pico.run(Path(folder.__file__).read_text("utf-8"))
    return pico._names["Folder"]("/saves")


def score(store):
    opened(store)[0].save([score_line(7, 500)])


class Failing(Memory):
    """While `fault` is set, the methods that are named raise it."""

    def __init__(self, files, *methods):
        super().__init__(files)
        self.fault, self._methods = None, methods

    def __getattribute__(self, name):
        state = vars(self) if name != "__dict__" else {}
        if name in state.get("_methods", ()) and state["fault"]:
            raise state["fault"]
        return super().__getattribute__(name)


CHANGES = {
    "a first finish": lambda store: finish(store, "b", 800, 0, b"new" * 500),
    "a better time": lambda store: finish(store, "a", 800, 0, b"new" * 500),
    "more gems": lambda store: finish(store, "a", 999, 3, b"new"),
    "a score": score,
    "erasing": lambda store: opened(store)[0].erase(),
}


@pytest.mark.parametrize(
    ("change", "fresh"), [(change, False) for change in CHANGES] + [("a first finish", True)]
)
def test_a_power_cut_at_any_write_leaves_the_old_save_or_the_new_one(change, fresh):
    pico = HostPico(blocks=24)
    store = on_flash(pico)
    for number in range(0 if fresh else 40):  # enough that the save outgrows its folder's block
        finish(store, "a" + " level" * number, 900, 1, b"old" * (number < 2))
    old = contents(store)
    with pico.recording() as history:
        CHANGES[change](store)
    new = contents(store)
    assert old != new
    assert not new[2]

    assert len(history) >= 3
    for image in history:
        cut = on_flash(HostPico(image=image))
        assert contents(cut) in (old, new)
        CHANGES[change](cut)
        assert contents(cut) == new


def test_a_power_cut_while_a_damaged_save_is_set_aside_does_not_lose_it():
    pico = HostPico({"saves/" + SAVE: b"precious"}, blocks=24)
    with pico.recording() as history:
        score(on_flash(pico))
    assert history
    for image in history:
        assert b"precious" in HostPico(image=image).files().values()


def test_every_cut_and_every_changed_byte_is_noticed():
    def read_save(data):
        return list(search(io.BytesIO(data), EVERY_LINE))

    for name, read in ((SAVE, read_save), ("*.ghost", lambda data: seek_path(io.BytesIO(data)))):
        data = next((FIXTURES / "saves-1").glob(name)).read_bytes()
        for at in range(len(data)):
            for damaged in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
                with pytest.raises(Unreadable):
                    read(damaged)


@pytest.mark.parametrize(
    ("data", "why", "words"),
    [
        (b"", "damaged", "IS DAMAGED"),
        (b"picoslope save 1\n\xff\xfe\ncheck 00000000\n", "damaged", "IS DAMAGED"),
        (b"picoslope save 2\nwho knows what", "newer", "NEWER"),
    ],
)
def test_a_damaged_or_newer_save_is_set_aside_and_the_player_is_told(data, why, words):
    earlier = {f"{SAVE}.{why}-1": b"from before"}
    session = Session(saves=Memory({SAVE: data} | earlier))
    assert session.shows(words)
    assert session.tap("A").sprite("logo")
    session.tap("AUAA")
    assert progress_in(session.saves.files.pop(SAVE)).settings["sound"] == 0
    assert session.saves.files == earlier | {f"{SAVE}.{why}-2": data}


def test_a_save_that_cannot_be_set_aside_is_never_overwritten():
    class Stuck(Memory):
        def rename(self, name, to):
            raise OSError(28)

    session = Session(course(), Stuck({SAVE: b"precious"}))
    assert session.shows("CANNOT BE READ")
    session.tap("A").press(FINISH)
    assert session.saves.files[SAVE] == b"precious"


def test_a_damaged_ghost_is_set_aside_and_its_time_stands():
    saves = Session(course()).press(FINISH).saves
    name = next(name for name in saves.files if name != SAVE)
    saves.files[name] = broken = saves.files[name][:-1]
    session = Session(course(), saves)
    assert session.shows("THE GHOST IS DAMAGED")
    assert saves.files[name + ".damaged-1"] == broken
    assert session.tap("A").press("B .*9 " + FINISH).shows("BEST 1.36")


def test_a_full_flash_does_not_stop_the_game_and_is_written_when_there_is_room():
    pico = HostPico({"filler": bytes(3 * 4000)}, blocks=6)
    session = Session("first-steps", on_flash(pico)).finish()
    assert session.shows("CANNOT SAVE")
    assert session.tap("A").sprite("star")
    assert session.tap("A").finish().sprite("star")  # it is not said again
    assert session.tap("LA").shows("BEST")
    assert list(pico.files()) == ["filler"]
    pico.system.remove("filler")
    session.tap("RA").finish()
    assert len(opened(on_flash(pico))[1].records) == 3


def test_lines_from_a_later_release_survive_a_rewrite():
    store = Memory({SAVE: save_with("hat 3", "zebra endless 2")})
    score(store)
    settings = ("brightness 2", "music 1", "sound 1", "turned 0")
    assert store.files[SAVE] == save_with("hat 3", "zebra endless 2", "endless2 7 500", *settings)


def test_a_save_and_a_ghost_stored_in_format_1_still_open_whole():
    files = {path.name: path.read_bytes() for path in (FIXTURES / "saves-1").iterdir()}
    progress = progress_in(files[SAVE])
    assert progress.settings == {"sound": 0, "music": 1, "brightness": 1, "turned": 1}
    assert (progress.scores, progress.earlier_scores) == ({}, {42: 1234, 9999: 87})
    assert progress.record("first-steps", "0123abcd") == (1100, 2)

    # The fingerprint must come out the same, or every stored time would seem out of date.
    session = Session(compile_level(FIXTURES / "saves-1.png"), Memory(files))
    ghost = session.scene.ghost
    assert (ghost.visible, ghost.x // 4, ghost.y // 4) == (True, 11, 26)
    session.press("L*100")
    assert (ghost.visible, ghost.x // 4, ghost.y // 4) == (True, 178, 56)
    assert session.saves.files == files


def test_on_disk_it_makes_its_folder_and_two_simulators_lose_nothing(tmp_path):
    one, other = (Session(name, Disk(tmp_path / "a b" / "é")) for name in ("rollers", "pogo"))
    one.finish()
    other.finish()
    assert len(contents(Disk(tmp_path / "a b" / "é"))[1]) == 2


@pytest.mark.parametrize("fault", [OSError(5), MemoryError()], ids=repr)
@pytest.mark.parametrize("method", ["has", "open"])
def test_a_save_that_could_not_be_read_at_power_on_keeps_its_records_and_settings(method, fault):
    earlier = [*editions(3), "endless 4 44", "sound 0"]
    store = Failing({SAVE: save_with(*earlier)}, method)
    store.fault = fault
    session = Session(course(), store)
    assert session.shows("CANNOT BE READ")
    assert list(store.files) == [SAVE]
    store.fault = None
    session.tap("A").press(FINISH)
    assert set(store.files[SAVE].decode().splitlines()) > set(earlier)
    assert len(progress_in(store.files[SAVE]).records) == 4


@pytest.mark.parametrize("method", ["names", "has", "open", "write"])
def test_running_out_of_memory_at_the_results_harms_nothing_and_the_time_is_saved_later(method):
    store = Failing(Session(course()).press("B .*9 " + FINISH).saves.files, method)
    before = contents(store)
    session = Session(course(), store)
    store.fault = MemoryError()
    session.press(FINISH)
    store.fault = None
    assert not [name for name in store.files if "damaged" in name]
    assert contents(store)[1].keys() == before[1].keys()
    assert opened(store)[0].save(session.game.shared.troubles.unsaved)
    assert [ticks for ticks, _ in opened(store)[1].records.values()] == [82]


def test_after_a_failed_write_it_keeps_what_another_simulator_has_saved_since():
    store = Failing({}, "write")
    store.fault = OSError(28)
    saves = opened(store)[0]
    saves.finish("a", EDITION, 900, 2, b"")
    store.fault = None
    finish(store, "a", 800, 0, b"theirs")
    finish(store, "b", 700, 0, b"")
    saves.finish("c", EDITION, 600, 0, b"")
    assert sorted(opened(store)[1].records.values()) == [(600, 0), (700, 0), (800, 2)]
    assert contents(store)[1]["a", EDITION] == b"theirs"


def test_two_simulators_that_save_at_once_keep_every_record_and_ghost(tmp_path):
    def play(name):
        for number in range(100):
            finish(Disk(tmp_path), f"{name}{number}", 500, 0, f"{name}{number}".encode())

    players = [threading.Thread(target=play, args=(name,)) for name in "ab"]
    for player in players:
        player.start()
    for player in players:
        player.join()
    _, ghosts, trouble = contents(Disk(tmp_path))
    assert (len(ghosts), trouble) == (200, "")
    assert all(path == level.encode() for (level, _), path in ghosts.items())


def test_a_long_save_is_searched_and_rewritten_whole_wherever_its_lines_fall():
    for length in (1, 7, 40, 600):
        lines = editions(200, "own/" + "x" * length)
        store = Memory({SAVE: save_with(*lines)})
        saves = opened(store)[0]
        for _, fingerprint, ticks, gems, level in map(str.split, lines[::9]):
            assert saves.record(level, fingerprint) == (int(ticks), int(gems))
        finish(store, "b", 5, 0, b"")
        assert set(store.files[SAVE].decode().splitlines()) > {*lines, f"level {EDITION} 5 0 b"}


def test_a_save_that_cannot_be_read_is_reported_once_for_each_spell_of_trouble():
    store = Failing({SAVE: save_with("sound 0")}, "open")
    saves, _, troubles = opened(store)
    told = []
    for store.fault in (OSError(), MemoryError(), None, OSError(), OSError()):
        saves.load()
        told.append("cannot be read" in troubles.take_message())
    assert told == [True, False, False, True, False]


def test_a_save_that_cannot_be_written_is_reported_once_for_each_spell_of_trouble():
    store = Failing({}, "write")
    saves, _, troubles = opened(store)
    outcomes = []
    for seed, store.fault in enumerate((OSError(), MemoryError(), None, OSError())):
        outcomes.append((saves.save([score_line(seed, 5)]), bool(troubles.take_message())))
    assert outcomes == [(False, True), (False, False), (True, False), (False, True)]
    assert list(progress_in(store.files[SAVE]).scores) == [0, 1, 2]
    assert list(saves.load(None).scores) == [0, 1, 2, 3]
