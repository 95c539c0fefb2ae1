"""What the lines of a save mean, as docs/saves.md gives them, and what the game asks of them."""

import struct
import zlib
from types import SimpleNamespace

import pytest

from picoslope.game.storage.catalogue import Card, Catalogue, time_text, title_of
from picoslope.game.storage.standing import Standing
from picoslope.kit.save_file import SAVE
from picoslope_sim.saves.memory import Memory
from support.saved import EDITION, opened, progress_in, save_with

OTHER = "89abcdef"


def saves_with(*lines):
    return opened(Memory({SAVE: save_with(*lines)}))[0]


def test_a_new_handheld_has_sound_and_music_and_an_upright_screen():
    settings = {"sound": 1, "music": 1, "brightness": 2, "turned": 0}
    assert opened(Memory())[1].settings == settings


@pytest.mark.parametrize(
    ("line", "highest"),
    [
        ("sound {}", 1),
        ("music {}", 1),
        ("brightness {}", 3),
        ("turned {}", 1),
        ("endless2 {} 5", 9999),
        ("endless2 5 {}", 999_999),
        ("endless 5 {}", 999_999),
        ("level 0123abcd {} 1 a", 65535),
        ("level 0123abcd 1 {} a", 65535),
    ],
)
def test_a_number_is_kept_within_its_range_and_is_damage_outside_it(line, highest):
    for number in (0, highest):
        assert (
            f"{line.format(number)}\n".encode()
            in progress_in(save_with(line.format(number))).lines()
        )
    for bad in (line.format(-1), line.format(highest + 1), line.format("x"), line.split()[0]):
        store = Memory({SAVE: save_with(bad)})
        assert "damaged" in opened(store)[2].message
        assert store.files == {SAVE + ".damaged-1": save_with(bad)}


def test_each_save_that_is_set_aside_has_the_next_number():
    store = Memory()
    for data in (b"one", b"two", b"three"):
        store.write(SAVE, [data])
        opened(store)
    assert store.files == {
        f"{SAVE}.damaged-{number}": data
        for number, data in enumerate((b"one", b"two", b"three"), 1)
    }


@pytest.mark.parametrize("on", [0, 1])
def test_the_settings_reach_the_sound_and_the_screen(on):
    progress = progress_in(
        save_with(f"sound {on}", f"music {1 - on}", f"turned {on}", "brightness 3")
    )
    sound, screen = SimpleNamespace(), []
    progress.apply(sound, lambda *how: screen.append(how))
    assert (sound.on, sound.music_on, screen) == (on, not on, [(3, on)])


def test_two_lines_on_one_subject_give_the_better_of_each_figure():
    lines = [f"level {EDITION} 1000 3 a b", f"level {EDITION} 900 0 a b", f"level {OTHER} 5 0 a b"]
    progress = progress_in(save_with(*lines, "endless2 7 100", "endless2 7 99", "endless 7 0"))
    assert progress.records == {("a b", EDITION): (900, 3), ("a b", OTHER): (5, 0)}
    assert (progress.scores, progress.earlier_scores) == ({7: 100}, {7: 0})


@pytest.mark.parametrize("count", [1, 32, 33, 50])
def test_only_the_records_that_are_wanted_are_loaded(count):
    saves = saves_with(*(f"endless2 {seed} {60 - seed}" for seed in range(60)), "sound 0")
    progress = saves.load(range(count))
    assert progress.scores == {seed: 60 - seed for seed in range(count)}
    assert progress.settings["sound"] == 0


@pytest.mark.parametrize("count", [1, 3, 50])
def test_the_top_scores_are_each_seeds_best_from_the_highest_down(count):
    entries = [(number * 37 % 101, number % 20) for number in range(45)]
    saves = saves_with(*(f"endless2 {seed} {score}" for score, seed in entries), "endless 1 500")
    bests = {max(it for it in entries if it[1] == seed) for _, seed in entries}
    assert saves.top_scores("endless2", count) == sorted(bests, reverse=True)[:count]
    assert saves.top_scores("endless", count) == [(500, 1)]


def test_gems_count_from_any_edition_and_earlier_times_from_the_others():
    saves = saves_with(
        *(f"level {EDITION} 500 1 a", f"level {OTHER} 700 3 a", "level ffffffff 600 2 a"),
        *(f"level {EDITION} 400 0 b", f"level {OTHER} 300 2 not b", f"later {OTHER} 1 3 b"),
    )
    assert saves.most_gems(["a", "b", "c"]) == {"a": 3, "b": 0}
    assert saves.earlier_times([("a", EDITION), ("b", EDITION), ("c", EDITION)]) == {"a": 600}


def test_only_an_owners_level_is_known_by_its_fingerprint_and_the_quickest_name_counts():
    records = ["700 3 own/a", "600 3 own/c", "800 0 own/b", "100 0 built-in"]
    saves = saves_with(
        *(f"level {EDITION} {it}" for it in records), f"level {OTHER} 1 0 own/{EDITION}"
    )
    assert saves.name_of("own/new", EDITION) == "own/c"
    assert saves.name_of("own/new", "00000000") == "own/new"
    assert saves.name_of("rollers", EDITION) == "rollers"


def test_erasing_takes_every_record_and_ghost_and_nothing_else():
    kept = ["brightness 1", "later 1 2", "music 0", "sound 0", "turned 1"]
    others = {SAVE + ".damaged-1": b"a", "game.mine.txt": b"b", "my.old.pet.ghost": b"c"}
    ghosts = {f"a.{EDITION}.{ticks}.ghost": b"" for ticks in range(1, 71)}
    save = save_with(*kept, "endless 1 2", "endless2 1 2", f"level {EDITION} 5 0 a")
    store = Memory({SAVE: save} | ghosts | others)
    assert opened(store)[0].erase() is True
    assert store.files == {SAVE: save_with(*kept)} | others


def test_a_locked_store_is_not_erased():
    files = {SAVE: save_with("endless2 1 2"), f"a.{EDITION}.5.ghost": b""}
    store = Memory(files)
    store.is_locked = lambda: True
    saves, _, troubles = opened(store)
    assert (saves.erase(), store.files) == (False, files)
    assert troubles.message.startswith("Cannot erase")


def catalogue(*own):
    campaign = b"meadow a b c d e f mill hole\nsnow g h i j k l peak cave\n"
    assets = SimpleNamespace(read=lambda _: campaign, names=lambda _: list(own))
    return Catalogue(assets, ["own/damaged"])


def standing(**gems):
    lines = [f"level {EDITION} 500 {count} {level}" for level, count in gems.items()]
    return Standing(catalogue(), saves_with(*lines))


@pytest.mark.parametrize(
    ("finished", "is_open", "is_next"),
    [
        ("", "a", "a"),
        ("a", "a b c", "b"),
        ("a c", "a b c d e", "b"),
        ("b", "a b c d", "a"),
        ("a b f", "a b c d f mill g h", "c"),
        ("e", "a e f mill g", "a"),
        ("mill", "a mill g h", "a"),
        ("a hole", "a b c hole", "b"),
        ("a b c d e f g h i j k l", "a b c d e f mill g h i j k l peak", "mill"),
    ],
)
def test_finishing_a_level_opens_the_next_two(finished, is_open, is_next):
    found = standing(**dict.fromkeys(finished.split(), 0))
    assert [it for it in found.levels if found.is_open(it)] == is_open.split()
    assert found.next_level() == is_next


@pytest.mark.parametrize(("last", "opens"), [(2, False), (3, True)])
def test_a_secret_level_needs_fifteen_gems_from_the_other_levels_of_its_world(last, opens):
    found = standing(a=3, b=3, c=3, d=3, f=last, g=3, cave=3)
    assert [found.gems_in(world) for world in found.worlds] == [12 + last, 3]
    assert found.is_open("hole") == opens


def test_the_owners_levels_are_listed_by_name_without_other_files_or_damaged_ones():
    listed = catalogue("b.lvl", "notes.txt", "a-hill.lvl", "damaged.lvl", "c.lvl").own_levels()
    assert [title_of(it) for it in listed] == ["a hill", "b", "c"]


def test_a_time_is_shown_in_seconds_and_whole_hundredths():
    shown = [time_text(ticks) for ticks in (0, 1, 59, 60, 3633)]
    assert shown == [b"0.00", b"0.01", b"0.98", b"1.00", b"60.55"]


def test_the_next_medal_to_aim_at_is_the_one_above_the_best_time():
    card = Card(b"")
    assert (card.times, card.gems, card.look, card.next_medal(0)) == ((), 0, "meadow", b"")
    card.times = (500, 600, 720, 900)
    aims = [card.next_medal(best) for best in (0, 901, 900, 720, 601, 600, 500)]
    assert aims[:3] == [b"bronze AT 15.00", b"bronze AT 15.00", b"silver AT 12.00"]
    assert aims[3:] == [b"gold AT 10.00", b"gold AT 10.00", b"star AT 8.33", b""]


@pytest.mark.parametrize(("number", "look"), [(1, "works"), (4, "machines"), (5, "meadow")])
def test_a_card_is_read_as_the_manual_gives_it_and_an_unknown_look_is_the_meadow(number, look):
    numbers = struct.pack("<4HB", 600, 700, 800, 300, number)
    card = Card(bytes(16) + b"CARD" + struct.pack("<I", 13) + bytes.fromhex(EDITION) + numbers)
    assert (card.fingerprint, card.times, card.gems) == (EDITION, (500, 600, 700, 800), 300)
    assert card.look == look


@pytest.mark.parametrize("first", ["picoslope save 0", "picoslope save x", "someone's save 2", ""])
def test_a_save_with_another_first_line_is_damaged_although_its_checksum_is_right(first):
    text = f"{first}\n".encode()
    data = text + f"check {zlib.crc32(text):08x}\n".encode()
    store = Memory({SAVE: data})
    opened(store)
    assert store.files == {SAVE + ".damaged-1": data}


@pytest.mark.parametrize(
    ("start", "why"), [(b"PSGH\x02", "newer"), (b"PSGH\x00", "damaged"), (b"PSGI\x01", "damaged")]
)
def test_a_ghost_in_another_format_is_set_aside_under_the_reason(start, why):
    name, data = f"a.{EDITION}.5.ghost", start + struct.pack("<I", zlib.crc32(start))
    store = Memory({name: data})
    assert opened(store)[0].open_ghost("a", EDITION, 5) is None
    assert store.files == {f"{name}.{why}-1": data}
