"""Whatever two players do, in any order, the bot agrees with a model made of `rules` alone."""

import io
from dataclasses import dataclass, field

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    invariant,
    precondition,
    rule,
)
from openskill.models import PlackettLuce
from PIL import Image

from rendering import pitch_png
from rules import Direction, Effect, Match, Pace, Pitch, Series, Side, format_path
from tests.support.club import ARROWS, buttons, legal, picture, private_text, text
from tests.support.machines import BotMachine, run_lives, waited_for

PITCH = Pitch(6, 8)
RATINGS = PlackettLuce(mu=1500, sigma=250, beta=125, tau=12)
RATED_A_DAY = 10
SIDES, DICE = st.sampled_from(Side), st.integers(0, 839)
TERMS = {
    "series": st.sampled_from(Series),
    "pace": st.sampled_from([Pace.BLITZ, Pace.NORMAL, Pace.DAILY]),
    "rated": st.booleans(),
    # Mostly both sides move at once, or nearly every match would be void.
    "opening": st.sampled_from(["00", "2057", "42", ""]),
}


@dataclass
class Expected:
    """One match, as it should be."""

    id: int
    match: Match
    pace: Pace
    rated: bool
    deadline: float = 0
    version: int = 0
    # The open takeback request: who asked, the card as it was posted, and its buttons.
    request: tuple | None = None
    asked: bool = False
    # The people who still have a result of it.
    results: dict = field(default_factory=dict)

    @property
    def status(self):
        if not self.match.outcome:
            return "playing"
        return "finished" if self.match.both_have_moved else "void"


def turn_of(match):
    return len(match.games), sum(turn.complete for turn in match.game.turns)


def choose_step(match, dice, preferred=None):
    """Mostly one that does not lose at once, so that games last."""
    position = match.game.position
    effects = {step: position.effect(step) for step in position.legal_steps}
    best = [step for step in effects if effects[step] is preferred]
    safe = [step for step in effects if effects[step] is not Effect.LOSES]
    steps = best or (safe if safe and dice % 7 != 6 else list(effects))
    return steps[dice % len(steps)]


playing = precondition(lambda self: not self.match.outcome)


class MatchLife(BotMachine):
    def __init__(self, database):
        super().__init__(database)
        self.matches, self.old_boards, self.lapsed_card = [], [], None
        self.standings = {}
        self.players = {Side.FIRST: self.club.ann, Side.SECOND: self.club.bob}

    @property
    def current(self):
        return self.matches[-1]

    @property
    def match(self):
        return self.current.match

    @property
    def mover(self):
        return self.players[self.match.to_move]

    @property
    def board(self):
        """The news of an ending has Rematch too, and a link to the board."""
        public = (each for each in reversed(self.club.public()) if "/channels/" not in text(each))
        return next(
            each
            for each in public
            if {"Resign", "Rematch", "Replay"} & set(buttons(each)) or "Match void" in text(each)
        )

    def stored(self, column):
        return self.club.sql(f"SELECT {column} FROM matches WHERE id = ?", self.current.id)[0][0]

    def expect(self, match, new_turn=False):
        """The match has changed."""
        current = self.current
        assert self.stored("version") > current.version
        if not match.outcome and (new_turn or turn_of(match) != turn_of(current.match)):
            self.expect_a_full_turn()
        self.lapsed_card = current.request or self.lapsed_card
        current.match, current.request, current.asked = match, None, False
        if current.status == "finished":
            self.count(match.outcome.winner)

    def expect_a_full_turn(self):
        """The simulator's time can pass within a step, while it waits for a timer that is near."""
        self.current.deadline = self.stored("deadline")
        started = self.current.deadline - self.current.pace.seconds
        assert self.step_began - 0.01 <= started <= self.now + 0.01

    def count(self, winner):
        ids = [self.players[side].id for side in (winner, winner.opponent)]
        self.current.results = dict(zip(ids, (True, False), strict=True))
        if self.current.rated:
            before = [self.standings.get(each, (1500, 250, 0, 0)) for each in ids]
            after = RATINGS.rate([[RATINGS.rating(*old[:2])] for old in before])
            for user, old, (new,), won in zip(ids, before, after, (1, 0), strict=True):
                self.standings[user] = (new.mu, new.sigma, old[2] + won, old[3] + 1 - won)

    async def begin(self, series, pace, rated, opening):
        options = {"pitch": "6x8", "series": series.value, "pace": pace.value, "rated": rated}
        board = await self.club.start(**options)
        match_id = int(buttons(board)["Resign"]["custom_id"].split(":")[1])
        match = Match.new(PITCH, series)
        self.matches.append(Expected(match_id, match, pace, rated))
        self.expect_a_full_turn()
        for digit in opening:
            await self.click(Direction(int(digit)))

    async def click(self, step):
        board = self.board
        self.old_boards.append((self.club.snapshot(board), buttons(board)[ARROWS[step]]))
        await self.club.press(self.mover, board, ARROWS[step])
        self.expect(self.match.play_turn([step]))
        self.current.version = self.stored("version")

    @initialize(**TERMS)
    @waited_for
    async def first_match(self, series, pace, rated, opening):
        await self.begin(series, pace, rated, opening)

    @precondition(lambda self: self.match.outcome and len(self.matches) < RATED_A_DAY)
    @rule(**TERMS)
    @waited_for
    async def next_match(self, series, pace, rated, opening):
        await self.begin(series, pace, rated, opening)

    @playing
    @rule(dice=st.lists(DICE, min_size=2, max_size=6))
    @waited_for
    async def steps(self, dice):
        for each in dice:
            if not self.match.outcome:
                await self.click(choose_step(self.match, each))

    @playing
    @rule(towards=st.sampled_from([Direction.N, Direction.S]))
    @waited_for
    async def both_head_for_one_goal(self, towards):
        game = len(self.match.games)
        while not self.match.outcome and len(self.match.games) == game:
            position = self.match.game.position
            await self.click(max(position.legal_steps, key=lambda step: step.dy * towards.dy))

    @playing
    @rule(dice=DICE, in_a_box=st.booleans(), runs_on=st.booleans())
    @waited_for
    async def typed_path(self, dice, in_a_box, runs_on):
        """A path that runs on past the turn is refused whole."""
        after, path = self.match, []
        while turn_of(after) == turn_of(self.match):
            path.append(choose_step(after, dice))
            after = after.play_turn(path[-1:])
        typed = format_path(path) + "0" * runs_on
        if in_a_box:
            box = await self.club.press(self.mover, self.board, "Type a path")
            result = await self.mover.submit_modal(box, {"path": typed})
        else:
            result = await self.club.slash(self.mover, "move", path=typed)
        if runs_on:
            assert private_text(result)
        else:
            self.expect(after)

    @precondition(lambda self: self.old_boards)
    @rule(dice=DICE, side=SIDES)
    @waited_for
    async def stale_click(self, dice, side):
        seen, button = self.old_boards[-1 - dice % min(len(self.old_boards), 8)]
        assert private_text(await self.club.forge(self.players[side], seen, button["custom_id"]))

    @playing
    @rule(dice=DICE, onlooker=st.booleans())
    @waited_for
    async def wrong_player(self, dice, onlooker):
        user = self.club.cat if onlooker else self.players[self.match.to_move.opponent]
        result = await self.club.press(user, self.board, ARROWS[choose_step(self.match, dice)])
        assert ("not playing" if onlooker else "not your turn") in private_text(result)

    @playing
    @rule(dice=DICE)
    @waited_for
    async def bounce_and_undo(self, dice):
        while not self.match.outcome and not self.match.game.mid_turn:
            await self.click(choose_step(self.match, dice, Effect.BOUNCES))
        if not self.match.outcome:
            await self.club.press(self.mover, self.board, "↩️")
            self.expect(self.match.undo_step())

    @precondition(lambda self: not self.current.rated and any(map(self.match.can_take_back, Side)))
    @rule(side=SIDES, answer=st.sampled_from(["Accept", None, "Decline"]))
    @waited_for
    async def ask_for_takeback(self, side, answer):
        result = await self.club.press(self.players[side], self.board, "Takeback")
        if self.current.asked or not self.match.can_take_back(side):
            assert private_text(result)
            return
        card = result.response
        self.current.asked, self.lapsed_card = True, None
        self.current.request = side, self.club.snapshot(card), buttons(card)
        if answer:
            await self.answer(answer)

    async def answer(self, answer):
        side, card, choices = self.current.request
        await self.club.forge(self.players[side.opponent], card, choices[answer]["custom_id"])
        self.current.request = None
        if answer == "Accept":
            self.expect(self.match.take_back(side), new_turn=True)

    @precondition(lambda self: self.current.request)
    @rule(answer=st.sampled_from(["Accept", "Decline"]))
    @waited_for
    async def answer_takeback_later(self, answer):
        await self.answer(answer)

    @precondition(lambda self: self.lapsed_card)
    @rule()
    @waited_for
    async def accept_a_lapsed_takeback(self):
        side, card, choices = self.lapsed_card
        await self.club.forge(self.players[side.opponent], card, choices["Accept"]["custom_id"])

    @playing
    @rule(side=SIDES)
    @waited_for
    async def repost(self, side):
        old = self.board
        await self.club.slash(self.players[side], "board")
        assert self.board.id > old.id

    @playing
    @rule(side=SIDES, by_command=st.booleans())
    @waited_for
    async def resign(self, side, by_command):
        player = self.players[side]
        if by_command:
            await self.club.slash(player, "resign")
        else:
            question = (await self.club.press(player, self.board, "Resign")).response
            await self.club.press(player, question, "Resign")
        self.expect(self.match.resign(side))

    @rule(share=st.sampled_from([0.13, 0.57, 0.93]))
    @waited_for
    async def time_passes(self, share):
        await self.env.advance_time(share * self.current.pace.seconds)
        if not self.match.outcome and self.now >= self.current.deadline:
            self.expect(self.match.time_out())

    @rule(share=st.sampled_from([0, 0.31, 2]))
    @waited_for
    async def restart(self, share):
        """A restart may give time back. It brings no deadline nearer, and ends no match."""
        current = self.current
        await self.club.restart(downtime=share * current.pace.seconds)
        if not self.match.outcome:
            deadline = self.stored("deadline")
            assert deadline >= current.deadline and deadline > self.now
            current.deadline = deadline

    @precondition(lambda self: self.match.both_have_moved)
    @rule(side=SIDES)
    @waited_for
    async def forget_me(self, side):
        player = self.players[side]
        question = (await self.club.slash(player, "forget-me")).response
        await self.club.press(player, question, "Forget me")
        if not self.match.outcome:
            self.expect(self.match.resign(side))
        self.standings.pop(player.id, None)
        for each in self.matches:
            each.results.pop(player.id, None)

    @invariant()
    def the_matches_are_stored(self):
        stored = self.club.sql("SELECT id, moves, status, winner, termination FROM matches")
        for row, each in zip(sorted(stored), self.matches, strict=True):
            outcome = each.match.outcome
            ending = (outcome.winner, outcome.termination) if outcome else (None, None)
            assert row == (each.id, each.match.notation, each.status, *ending)
        deadline = None if self.match.outcome else pytest.approx(self.current.deadline, abs=0.01)
        assert self.stored("deadline") == deadline

    @invariant()
    def the_version_only_grows(self):
        assert self.stored("version") >= self.current.version
        self.current.version = self.stored("version")

    @invariant()
    def each_result_is_counted_once(self):
        results = [(each.id, *result) for each in self.matches for result in each.results.items()]
        assert sorted(self.club.sql("SELECT match_id, user_id, won FROM results")) == sorted(
            results
        )
        query = "SELECT user_id, points, deviation, wins, losses FROM standings WHERE month = 0"
        assert {row[0]: pytest.approx(row[1:]) for row in self.club.sql(query)} == self.standings

    @invariant()
    @waited_for
    async def one_board_shows_the_position(self):
        board, game = self.board, self.match.game
        pads = [each.id for each in self.club.public() if ARROWS[0] in buttons(each)]
        if self.match.outcome:
            assert pads == []
            assert ("Match void" if self.current.status == "void" else " wins") in text(board)
        else:
            assert pads == [board.id]
            assert legal(board) == format_path(sorted(game.position.legal_steps))
            turn = ": bounce" if game.mid_turn else " to move"
            assert f"{self.mover.mention}{turn}" in text(board)
            assert f"<t:{int(self.current.deadline)}:R>" in text(board)
        drawn = pitch_png(game, over=self.current.status != "playing")
        shown, wanted = await picture(board, "pitch.png"), Image.open(io.BytesIO(drawn))
        same_picture = shown.convert("RGB").tobytes() == wanted.convert("RGB").tobytes()
        assert same_picture


@pytest.mark.usefixtures("commands_translated_once")
def test_a_match_agrees_with_the_rules_all_its_life(database, monkeypatch, caplog):
    run_lives(MatchLife, database, monkeypatch, caplog, lives=4, steps=30)
