import pytest

from bot.features.learn import course, handlers
from bot.features.learn.course import BASICS, LESSONS, Aim, Miss
from bot.features.learn.views.scripts import MISSES, SCRIPTS
from rules import Side, Termination, format_path, parse_path
from tests.support import simulated
from tests.support.club import ARROWS, buttons, private_text, text

# By another way than the one that Show me draws, where there is one.
RIGHT = ["7", "01", "27", "2071", "600", "4", "71", "107", "7", "0"]
WRONG = {
    "step": ("4", "at the top"),
    "line": ("6", "before you touched a line"),
    "outline": ("0", "before you touched the outline"),
    "chain": ("0", "No line touched that point"),
    "own-goal": ("4", "your own goal"),
    "trap": ("7", "Trapped!"),
    "block": ("2", "Orange scores with"),
    "ground": ("7", "short of row 5"),
    "no-bounce": ("0", "Orange bounces with"),
    "two-turns": ("4", "Orange gets away with"),
}


def ends(position):
    return [end for _, end in position.turns()]


def can_score(position):
    return any(end.outcome and end.outcome.winner is position.to_move for end in ends(position))


def meets_its_aim(lesson, path, end):
    """Worked out afresh, by trying every turn."""
    if end.outcome:
        return end.outcome.winner is Side.FIRST
    if can_score(end):
        return False
    start = lesson.game.position
    bounces = [start.play(path[:n]).ball for n in range(1, len(path))]
    return {
        Aim.STEP_FORWARD: lambda: end.ball.y < start.ball.y,
        Aim.BOUNCE_OFF_A_LINE: lambda: any(p in line for p in bounces for line in start.lines),
        Aim.BOUNCE_OFF_THE_OUTLINE: lambda: any(map(start.pitch.on_outline, bounces)),
        Aim.SCORE: lambda: False,
        Aim.STAY_IN_THE_GAME: lambda: True,
        Aim.STOP_A_GOAL: lambda: not can_score(end),
        Aim.CROSS_HALFWAY: lambda: end.ball.y < 3,
        Aim.LEAVE_NO_BOUNCE: lambda: all(len(reply) == 1 for reply, _ in end.turns()),
        Aim.WIN_IN_2: lambda: all(
            after.outcome.winner is Side.FIRST if after.outcome else can_score(after)
            for _, after in end.turns()
        ),
    }[lesson.aim]()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_turn_of_a_lesson_passes_or_is_explained(lesson):
    start, verdicts = lesson.game.position, set()
    assert start.to_move is Side.FIRST
    for path, end in start.turns():
        tried = course.play(lesson, path)
        right = meets_its_aim(lesson, path, end)
        verdicts.add(right)
        assert (tried.miss is None) == right, format_path(path)
        if right:
            assert course.play(lesson, path + course.way_on(tried)).passed
        elif end.outcome:
            trapped = end.outcome.termination is Termination.TRAPPED
            assert tried.miss is (Miss.TRAPPED if trapped else Miss.OWN_GOAL)
        else:
            assert bool(tried.reply) == ("{steps}" in MISSES[tried.miss])
            assert bool(tried.game.outcome) == (tried.miss is Miss.ORANGE_SCORES)
    assert verdicts == {True, False}
    assert course.play(lesson, course.way_on(course.play(lesson, ()))).miss is None


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(handlers, "_PRAISE_SECONDS", 0)


async def tap(club, message, steps):
    for step in steps:
        await club.press(club.ann, message, ARROWS[int(step)])


async def go_on(club, message):
    (label,) = [label for label in buttons(message) if label.startswith("Next")]
    await club.press(club.ann, message, label)


async def test_the_whole_course_with_a_wrong_try_in_each_lesson(club, valid_requests):
    rules = (await club.slash(club.ann, "rules")).response
    await club.press(club.ann, rules, "Learn by playing")
    page = rules
    for lesson, right in zip(LESSONS, RIGHT, strict=True):
        assert page.ephemeral
        assert SCRIPTS[lesson.name].task in text(page)
        before = await page.attachments[0].read()
        wrong, reason = WRONG[lesson.name]
        await tap(club, page, wrong)
        assert reason in text(page)
        assert await page.attachments[0].read() != before
        await club.press(club.ann, page, "Try again")
        await tap(club, page, right)
        if lesson.aim is Aim.WIN_IN_2:
            assert "Now score!" in text(page)
            await club.press(club.ann, page, "Show me")
            await tap(club, page, course.way_on(course.play(lesson, parse_path(right))))
        if lesson in BASICS[:-1]:
            continue  # The next one has followed by itself.
        assert SCRIPTS[lesson.name].praise in text(page)
        if lesson == BASICS[-1]:
            assert "Find a game" in buttons(page)
            assert "Rules 6/6" in text(page)
            await club.restart()
            page = (await club.slash(club.ann, "learn")).response
            assert "Tactics 1/4" in text(page)
        else:
            await go_on(club, page)
    assert "finished the course" in text(page)
    assert "For beginners" in private_text(await club.press(club.ann, page, "Easy puzzle"))
    await club.press(club.ann, page, "Find a game")
    assert "Anyone" in buttons(page)
    assert "Computer" not in buttons(page)

    question = (await club.slash(club.ann, "forget-me")).response
    await club.press(club.ann, question, "Forget me")
    assert club.sql("SELECT * FROM lessons_passed") == []
    assert "Rules 1/6" in text((await club.slash(club.ann, "learn")).response)


async def test_show_me_and_undo_on_the_text_board(club, valid_requests):
    panel = (await club.slash(club.ann, "preferences")).response
    await club.forge(club.ann, panel, "prefer:text_board:1")
    page = (await club.slash(club.ann, "learn")).response
    await club.press(club.ann, page, "All lessons")
    await club.pick(club.ann, page, "chain")
    assert not page.attachments
    assert "runs through D4, D5, E5, D6, C5." in text(page)
    assert "right (bounces)" in text(page)
    await club.press(club.ann, page, "Show me")
    assert "Follow the way: ➡️⬆️↖️↗️" in text(page)
    await tap(club, page, "20")
    await club.press(club.ann, page, "↩️")
    assert "Follow the way: ⬆️↖️↗️" in text(page)
    await tap(club, page, "071")
    assert "⬜⬜⬜🟩⬜" in text(page)
    assert "out of date" in private_text(await club.forge(club.ann, page, "lesson:nope:0:AQ"))
    refused = await club.forge(club.ann, page, "lesson-step:chain:0:AQ:1")
    assert "already drawn" in private_text(refused)


async def test_a_lesson_in_polish_in_a_group_dm(club):
    with simulated.group_dm(club.ann), simulated.speaking("pl"):
        page = (await club.slash(club.ann, "learn")).response
        await tap(club, page, "0")
    assert "Niebieskie przyciski odbijają" in text(page)


@pytest.mark.parametrize("engine_workers", [1])
async def test_the_course_ends_in_a_game_with_the_computer(club):
    club.sql("INSERT INTO users (id) VALUES (?)", club.ann.id)
    for lesson in LESSONS:
        club.sql("INSERT INTO lessons_passed VALUES (?, ?)", club.ann.id, lesson.name)
    page = (await club.slash(club.ann, "learn")).response
    board = (await club.press(club.ann, page, "Play the computer")).response
    assert "Computer (Beginner)" in text(board)


async def test_after_the_basics_a_lesson_takes_a_whole_path(club, valid_requests):
    lesson = (await club.slash(club.ann, "learn")).response
    assert "Type a path" not in buttons(lesson)
    await club.press(club.ann, lesson, "All lessons")
    await club.pick(club.ann, lesson, "ground")
    box = await club.press(club.ann, lesson, "Type a path")
    too_long = await club.ann.submit_modal(box, {"path": "1000"})
    assert "turn has already ended" in private_text(too_long)
    await club.pick(club.ann, lesson, "100")
    assert "✅" in text(lesson)
