"""Puzzles learn their ratings from first tries."""

from bot.features.puzzles.puzzle_book import book, of_the_day
from tests.bot.features.puzzles.test_puzzles import give_up, newest, open_puzzle, solve, today
from tests.support.club import text


def learned(club):
    return club.sql("SELECT round(shift, 6), tries FROM puzzle_shifts")[0]


async def settle_at(club, user, rating):
    await open_puzzle(club, user)
    club.sql("INSERT INTO solvers VALUES (?, ?, 30, 0, 0, 0, 0)", user.id, rating)


async def test_a_miss_raises_a_puzzle_a_solution_lowers_it_and_a_newcomer_counts_little(club):
    puzzle = of_the_day(today(club))
    for user in (club.ann, club.bob):
        await settle_at(club, user, puzzle.rating)
    board = await open_puzzle(club, club.ann)
    await give_up(club, club.ann, board)
    assert f"This puzzle is rated {puzzle.rating + 30}." in text(board)
    await club.restart()
    await solve(club, club.bob, await open_puzzle(club, club.bob), puzzle)
    shift, _ = learned(club)
    assert abs(shift) < 1
    await give_up(club, club.cat, await open_puzzle(club, club.cat))
    assert 0 < learned(club)[0] - shift < 5


async def test_one_person_moves_a_puzzle_once_however_often_they_are_forgotten(club):
    puzzle = of_the_day(today(club))
    await solve(club, club.bob, await open_puzzle(club, club.bob), puzzle)
    without, with_ann = learned(club), set()
    for _ in range(2):
        await give_up(club, club.ann, await open_puzzle(club, club.ann))
        with_ann.add(learned(club))
        await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "Forget me")
        assert learned(club) == without
    assert len(with_ann - {without}) == 1

    club.sql("UPDATE puzzle_attempts SET day = NULL")  # As if he had met it in practice.
    again = await open_puzzle(club, club.bob)
    await give_up(club, club.bob, again)
    assert "you have had this puzzle before" in text(again)
    assert learned(club) == without


async def test_practice_goes_by_the_learned_ratings(club):
    await solve(club, club.ann, await open_puzzle(club, club.ann), of_the_day(today(club)))
    club.sql("UPDATE solvers SET rating = 100")
    overrated = sorted(book()[-500:], key=lambda each: each.rating)[-12:]
    for puzzle in overrated:
        club.sql("INSERT INTO puzzle_shifts VALUES (?, ?, 500)", puzzle.id, 100 - puzzle.rating)
    await open_puzzle(club, club.ann, show="practice")
    assert newest(club) in overrated
