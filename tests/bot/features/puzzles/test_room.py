"""Puzzles on the touch board."""

from bot.features.puzzles.puzzle_book import DAY
from rules import format_path
from rules.puzzle import Kind
from tests.bot.features.puzzles.test_puzzles import click, go_to, newest, open_puzzle, wrong_turn
from tests.support.club import ARROWS, buttons, private_text, text


async def act(page, kind, **fields):
    state = await page.look()
    version = {} if kind == "next" else {"version": state["version"]}
    return await page.ask(kind, **{"attempt": state["attempt"], **version, **fields})


async def test_the_pad_and_the_page_share_one_attempt(touch, club):
    ann = club.ann
    puzzle = await go_to(club, lambda each: each.kind is Kind.WIN_IN_2)
    first, reply, last = (turn.steps for turn in puzzle.solving_turns)
    board = await open_puzzle(club, ann)
    link = await touch.link(ann, board)
    page, other_tab = await touch.open(link), await touch.open(link)
    theirs = await open_puzzle(club, club.bob)
    forged = await club.forge(club.bob, theirs, buttons(board)["Touch board"]["custom_id"])
    assert "out of date" in private_text(forged)
    for refused in ({"steps": ""}, {"steps": "04"}, {"steps": "0", "attempt": 2}):
        assert not (await act(page, "turn", **refused))["ok"]

    assert not (await page.ask("explore_puzzle", attempt=page.state["attempt"]))["ok"]

    wrong = format_path(wrong_turn(puzzle))
    assert (await act(page, "turn", steps=wrong))["ok"]
    assert (await act(other_tab, "turn", steps=wrong, version=0))["stale"]
    assert (other_tab.state["stage"], other_tab.state["score"]) == ("missed", "2 tries left")
    assert "already changed" in private_text(await club.press(ann, board, ARROWS[first[0]]))
    await club.press(ann, board, "Try again")
    await click(club, ann, board, first)
    assert (await page.look())["game"]["turns"][-1] == format_path(reply)
    assert not any(state.get("solution") for state in page.heard)

    await act(page, "turn", steps=format_path(last))
    assert page.state["score"] == "🟥🟩 🔥 1 day in a row"
    assert "because your first try missed" in page.state["detail"]
    assert "Solved!" in text(await open_puzzle(club, ann))
    assert club.sql("SELECT rated_puzzles, dailies, streak FROM solvers") == [(1, 1, 1)]

    assert "No puzzle from your games" in (await act(page, "next", which="own"))["text"]
    await act(page, "next", which="easy")
    await club.restart()
    page = await touch.open(link)
    assert page.state["title"].startswith(f"🧩 Puzzle #{newest(club).id} 🌱")
    await act(page, "reveal")
    assert page.state["solution"] == newest(club).solution
    await club.env.advance_time(DAY)
    assert "expired" in (await touch.open(link)).closed["reason"]


async def test_a_puzzle_is_solved_by_dragging_and_the_next_is_one_tap_away(browser, club):
    from tests.support.browser import PHONE, SIDEWAYS, SMALL_PHONE

    def way(puzzle, steps):
        turn = puzzle.game(format_path(steps)).turns[-1]
        return " ".join(map(puzzle.game().pitch.point_name, turn.points))

    async def layout():
        return [await tab.page.locator(part).bounding_box() for part in (".pitch", ".actions")]

    puzzle = await go_to(club, lambda each: each.kind is Kind.SCORE)
    tab = await browser.sit(club.ann, await open_puzzle(club, club.ann))
    right, wrong = way(puzzle, puzzle.solving_turns[0].steps), way(puzzle, wrong_turn(puzzle))
    await tab.shows(right[: right.index(" ")], "Score in this turn")
    at_first = await layout()
    await tab.drag(wrong)
    await tab.shows(wrong.split()[-1], "Not quite.")
    await tab.press("Try again")
    await tab.my_turn(right.split()[0])
    await tab.drag(right)
    await tab.shows(right.split()[-1], "Solved!")
    assert await layout() == at_first
    for size in (SMALL_PHONE, SIDEWAYS, PHONE):
        await tab.resize(size)
        assert await tab.misfits() == []
    assert club.sql("SELECT misses, stage FROM puzzle_attempts") == [(1, "solved")]

    await tab.press("Another puzzle")
    await tab.press("Give up")
    await tab.page.locator("dialog").get_by_text("it counts as a miss").wait_for()
    await tab.press("Give up")
    practice = newest(club)
    end = practice.game(practice.solution).position
    await tab.shows(end.pitch.point_name(end.ball), "A solution:")
    await tab.page.reload()
    await tab.shows(end.pitch.point_name(end.ball), "A solution:")
    await tab.press("Explore")
    await tab.shows(end.pitch.point_name(practice.game().position.ball))
