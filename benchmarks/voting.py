"""A crowd votes on one board, in the chat's match against the computer."""

import asyncio
import time
from collections import Counter

from benchmarks.measuring import percentile, rates
from tests.support.standin import StandIn, control, text, until
from tests.support.standin.api import ANSWER_SECONDS
from tests.support.standin.players import votes_shown

SECONDS = 10
# As many as a board shows. Spread over them, no majority closes the vote before it is counted.
_PROPOSALS = 4
_FIRST_VOTER = 3 * 10**17


async def vote(discord: StandIn, channel: int, voters: int) -> list[str]:
    """Each votes once: by an arrow, or by a letter once the board shows them all.

    Fails unless the votes that were confirmed are exactly those stored, and those shown.
    """
    asked = await discord.slash(channel, _FIRST_VOTER, "team", level="1")
    board = await until(lambda: next((each for each in asked.said if control(each, "undo")), None))
    _, match_id, version = control(board, "undo").split(":")
    edits: list[float] = []
    discord.api.watchers[board["id"]] = lambda _: edits.append(time.monotonic())
    sent, started = {}, time.monotonic()
    for number in range(voters):
        due = started + number * SECONDS / voters
        await asyncio.sleep(due - time.monotonic())
        letters, choice = list(votes_shown(board)), number % _PROPOSALS
        arrow = f"step:{match_id}:{version}:{choice}"
        pressed = letters[choice] if len(letters) == _PROPOSALS else arrow
        click = await discord.click(board, _FIRST_VOTER + number, pressed)
        click.sent_at = due
        sent[_FIRST_VOTER + number] = click, pressed
    await asyncio.sleep(ANSWER_SECONDS)

    def is_settled() -> bool:
        return all(click.said or click.expired for click, _ in sent.values())

    await until(is_settled)
    rows = discord.sql(
        "SELECT user_id, id, path FROM members JOIN proposals ON id = backs "
        "WHERE members.match_id = ?",
        match_id,
    )
    confirmed = {
        u for u, (click, _) in sent.items() if "You back" in "".join(map(text, click.said))
    }
    assert sorted(row[0] for row in rows) == sorted(confirmed)
    for user, proposal_id, path in rows:
        assert sent[user][1] in (
            f"vote:{match_id}:{proposal_id}",
            f"step:{match_id}:{version}:{path}",
        )
    tally = Counter(f"vote:{match_id}:{row[1]}" for row in rows)
    await until(lambda: votes_shown(board) == tally, 10)
    del discord.api.watchers[board["id"]]
    waits = [1000 * click.seconds for click, _ in sent.values() if click.answer]
    told = max(click.told_at - click.sent_at for click, _ in sent.values() if click.told_at)
    return [
        f"{voters} votes in {SECONDS} s: median answer {percentile(waits, 0.5):.0f} ms, slowest "
        f"{max(waits):.0f} ms, {voters - len(waits)} past 3 s. "
        f"The slowest private confirmation took {1000 * told:.0f} ms.",
        f"{len(rows)} of {voters} were confirmed, stored once and shown: "
        f"{' + '.join(map(str, tally.values()))}.",
        f"The board was edited {len(edits)} times: {rates(edits, edits[-1] - started)}.",
    ]
