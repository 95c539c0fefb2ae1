"""Sending a drawn level to a friend."""

import re

import pytest

from picoslope_sim.sketch.link import read_link, write_link
from picoslope_sim.sketch.text import read_sketch
from support.browser import PHONE
from support.editor import Hand
from support.sketches import FLAT, text_of

pytestmark = pytest.mark.browser

DEVICES = {
    "mouse": {"viewport": {"width": 1100, "height": 700}},
    "touch": PHONE | {"viewport": {"width": 390, "height": 760}},
}


def link_to(address, *lines):
    return f"{address}#sketch={write_link(read_sketch(text_of(*lines)))}"


def status(tab):
    return tab.page.locator("#ride small").inner_text()


def time_in(tab):
    return re.search(r"\d+\.\d\d s", status(tab))[0]


@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
def test_a_level_is_drawn_ridden_kept_and_raced_there_and_back(open_tab, hosted, device):
    author = Hand(open_tab(hosted, **device)).press("Draw a level")
    starter = author.text
    drawn = author.drag((-120, -20), (-40, 30), (60, 10), shake=4).text
    author.press("Ramp").drag((0, 30), (20, -150))  # a wall
    assert len({starter, drawn, author.text}) == 3
    assert author.press("Undo").text == drawn
    assert author.ride().press("R*900").shows("RETRY")
    time = time_in(author.tab)

    author.tab.reload()
    assert (author.levels, author.text) == (["My first hill"], drawn)
    link = author.link()
    assert link.startswith(hosted + "#sketch=")

    friend = Hand(open_tab(link, **device))
    assert status(friend.tab) == f"Race the ghost: {time}"
    alone = open_tab(link_to(hosted, *drawn.splitlines()[1:-1]))
    assert friend.tab.press("L*1 .*20").frame != alone.press("L*1 .*20").frame  # the ghost shows
    friend.tab.press("U*30 . R*30 RD*140 R*700")
    assert "You beat the ghost" in status(friend.tab)
    reply, quicker = friend.link(), time_in(friend.tab)
    assert friend.press("Edit a copy").text == drawn

    author.page.goto(reply)
    assert status(author.ride(None)) == f"Race the ghost: {quicker}"
    assert author.press("Edit a copy").levels == ["My first hill 2", "My first hill"]


def test_a_run_that_does_not_finish_is_no_ghost_but_the_level_opens(open_tab, hosted):
    tab = open_tab(link_to(hosted, *FLAT, "run R*30"))
    assert "there is no ghost" in tab.messages and status(tab) == ""
    assert read_link(Hand(tab).link().partition("=")[2]).run == b""
    assert tab.press("R*300").shows("RETRY")


def test_from_disk_share_gives_a_file_that_has_the_run(open_tab, ours):
    author = Hand(open_tab(ours + "#edit"))
    author.ride().press("R*600")
    time = time_in(author.tab)
    name, data = author.download("Share")
    assert name == "my-first-hill.sketch" and "not on a web site" in author.tab.messages
    assert status(open_tab(ours).drop(name, data)) == f"Race the ghost: {time}"


def test_a_bad_link_or_file_is_refused_and_the_game_goes_on(open_tab, hosted):
    tab = open_tab(link_to(hosted, *FLAT)[:-3])
    assert "Cannot open this link: it is cut short" in tab.messages
    assert tab.press(".*9").sprite("logo")
    tab.page.goto(f"{hosted}#sketch={'A' * 1_000_000}")
    tab.wait_until(lambda: "more than 16000 letters" in tab.messages)
    assert (
        "a.sketch: it is cut short" in tab.drop("a.sketch", text_of(*FLAT)[:-9].encode()).messages
    )
    tab.drop("b.sketch", text_of(FLAT[0]).encode())
    assert "it has no start" in tab.messages
    assert Hand(tab).press("Edit a copy").levels == ["untitled"]


def test_a_name_is_only_ever_text(open_tab, hosted):
    name = '<img src=x onerror="oops()">../# 🎢'
    hand = Hand(open_tab(link_to(hosted, "name " + name, *FLAT)))
    assert hand.page.locator("#ride b").text_content() == name
    assert hand.press("Edit a copy").levels == [name]
    assert hand.download("Levels", "Save .sketch")[0] == "img-src-x-onerror-oops.sketch"
    assert hand.page.locator("img").count() == 0


def test_a_page_with_a_game_of_ones_own_has_no_editor(open_tab, probe):
    tab = open_tab(probe + "#edit")
    assert "starts from its own beginning" in tab.messages
    assert tab.page.get_by_role("button", name="Draw a level").count() == 0
    assert "cannot play a.sketch" in tab.drop("a.sketch", text_of(*FLAT).encode()).messages
