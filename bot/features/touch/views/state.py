"""A match as its page is told of it: `MatchState` in `bot/web/page/protocol.js`."""

import re
from functools import cached_property

from bot.chat import words
from bot.core.app import App
from bot.features.touch.admission import Right
from bot.features.touch.attendance import Details
from bot.i18n import Language
from bot.match import play, referee, relay, rematches, resigning, voting
from bot.web import shapes
from bot.web.visitor import encode, plain
from rules import Outcome, Series, Side, format_path
from storage.boards import Board
from storage.links import Link
from storage.stored_match import StoredMatch
from storage.users import Confirm, User

_STAND_IN = re.compile("<(first|second)>")


def _stand_in(side: Side) -> str:
    """For a name, until the marks for the chat are out of the text around it."""
    return f"<{side}>"


class State:
    """For all who come from one board and speak one language."""

    def __init__(
        self, app: App, t: Language, stored: StoredMatch, board: Board, details: Details, now: float
    ) -> None:
        self._app, self._t, self._board, self._details, self._now = app, t, board, details, now
        self._stored = stored.seen_from(board)
        self._names = {side: self._name(side) for side in Side}
        seats = [(side, seat) for side, seat in stored.seats.items() if board.side in (side, None)]
        self._players = {user.id: (side, user) for side, seat in seats for user in seat.users}
        # Encoded once. It lacks its closing brace, so that each visitor's own part can follow.
        self._shared = encode(self._for_all())[:-1]

    def for_owner_of(self, link: Link, newcomer: User | None) -> str:
        return f'{self._shared},"me":{encode(self._me(link, newcomer))}}}'

    def _for_all(self) -> dict[str, object]:
        t, stored, match = self._t, self._stored, self._stored.match
        agreed = words.terms(t, stored.terms, pace=not stored.stakes.allows_help)
        stakes = t("rated") if stored.stakes.rated else t("unrated")
        takeback, has = stored.takeback, self._app.presence.has
        return {
            "type": "state",
            "match": stored.id,
            "version": stored.version,
            "pitch": shapes.pitch(match.pitch),
            "look": self._board.look,
            "terms": f"{agreed} · {stakes}",
            "players": {
                side: {
                    "name": self._names[side],
                    "wins": match.wins(side),
                    "here": has(stored.id, stored.user_id(side) or 0, self._now),
                }
                for side in Side
            },
            "number": len(match.games),
            "series": match.series is not Series.SINGLE,
            "game": shapes.game(match.game),
            "previous": self._previous(),
            "clock": self._clock(),
            "status": self._status() if stored.playing else "",
            "result": self._verdict(),
            "vote": self._vote(),
            "takebacks": stored.stakes.allows_takebacks or stored.stakes.allows_help,
            "takeback": takeback.side if takeback and not takeback.declined else None,
            "rematch": self._details.rematch_offered_by,
            "chat": None if self._app.demo else self._board.place.link,
        }

    def _name(self, side: Side) -> str:
        t, seat = self._t, self._stored.seats[side]
        if seat.user:
            return seat.nickname or self._details.names.get(seat.user.id) or t(words.SIDES[side])
        name = words.player(t, self._stored, side)
        return name[:1].upper() + name[1:]

    def _named(self, text: str) -> str:
        return _STAND_IN.sub(lambda found: self._names[Side(found[1])], plain(text))

    def _status(self) -> str:
        t, stored, mover = self._t, self._stored, _stand_in(self._stored.match.to_move)
        if stored.computer_to_move and self._app.engines.works(stored.played_at):
            line = t("**{player} is thinking…**", player=mover)
        elif stored.computer_to_move:
            line = t("**{player} cannot play just now**", player=mover)
        elif voting.standings(stored):
            line = t("**{player}: vote now**", player=mover)
        elif voting.is_by_vote(stored):
            line = t("**{player}: propose a turn**", player=mover)
        elif not stored.teams:
            line = words.to_move(t, stored, mover)
        elif member := relay.on_turn(stored):
            return plain(words.to_move(t, stored, mover)).replace(mover, member.name or "…")
        else:
            line = t("**{player}: anyone may move**", player=mover)
        return self._named(line)

    def _clock(self) -> dict[str, object] | None:
        app, stored = self._app, self._stored
        clock, pace, mover = stored.clock, stored.terms.pace, stored.match.to_move
        if not stored.playing or stored.stakes.allows_help:
            return None
        left, free, running = dict.fromkeys(Side, float(pace.seconds)), 0.0, None
        if clock:
            whole = referee.time_left(app, stored, self._now)
            own = min(whole, pace.seconds if clock.bank is None else clock.bank)
            left[mover], free = round(own, 2), round(whole - own, 2)
            if clock.other_bank is not None:
                left[mover.opponent] = round(clock.other_bank, 2)
            if stored.id not in app.holds and referee.stopped_since(app, stored, self._now) is None:
                running = mover
        return {"left": left, "running": running, "free": free, "warning": pace.warning}

    def _result(self, outcome: Outcome, winner: Side | None, lines: list[str]) -> dict[str, object]:
        title, *rest = map(self._named, lines)
        return {"winner": winner, "how": outcome.termination, "title": title, "lines": rest}

    def _verdict(self) -> dict[str, object] | None:
        stored = self._stored
        if not (outcome := stored.match.outcome):
            return None
        ratings = [
            f"{_stand_in(side)} {seat.rating.rating} ({seat.rating.change:+d})"
            for side, seat in stored.seats.items()
            if seat.rating and not stored.annulled
        ]
        lines = [*words.verdict(self._t, stored, _stand_in), *ratings]
        return self._result(outcome, outcome.winner if stored.result else None, lines)

    def _previous(self) -> dict[str, object] | None:
        t, games = self._t, self._stored.match.games
        if len(games) == 1 or len(games[-1].turns) >= 2 or not (outcome := games[-2].outcome):
            return None
        winner, number = _stand_in(outcome.winner), len(games) - 1
        won = t("**{winner} wins game {number}.**", winner=winner, number=number)
        result = self._result(outcome, outcome.winner, [won, words.how(t, outcome, _stand_in)])
        return {"game": shapes.game(games[-2]), "result": result}

    def _vote(self) -> dict[str, object] | None:
        stored = self._stored
        if not voting.is_by_vote(stored):
            return None
        proposals = [
            {"letter": voting.letter(each.number), "steps": format_path(each.path), "votes": votes}
            for each, votes in (voting.leading(stored) if stored.playing else [])
        ]
        clock = stored.clock if proposals else None
        closes = round(max(0.0, clock.alarm_at - self._now), 2) if clock else None
        return {"proposals": proposals, "closes": closes}

    @cached_property
    def _votes(self) -> dict[int, str]:
        """What each member backs."""
        stored = self._stored
        paths = {each.id: format_path(each.path) for each, _ in voting.standings(stored)}
        members = stored.seats[stored.match.to_move].members
        return {each.user.id: paths[each.backs] for each in members if each.backs in paths}

    def _me(self, link: Link, newcomer: User | None) -> dict[str, object]:
        t, stored = self._t, self._stored
        # Anyone may join in when the chat plays the computer.
        open_side = stored.computer.opponent if stored.teams and stored.computer else None
        side, user = self._players.get(link.user_id, (open_side, newcomer))
        if Right.PLAY not in link.rights:
            side = None
        may = self._may(link, side, is_member=link.user_id in self._players) if side else []
        cost = resigning.cost(stored) if "resign" in may else None
        question = cost and t(words.RESIGN_QUESTIONS[cost])
        if question and stored.teams:
            question += " " + t("More than half of your team has to agree.")
        return {
            "side": side,
            "may": may,
            "confirm": user.confirm if user else Confirm.NEVER,
            "backs": self._votes.get(link.user_id) if stored.teams else None,
            "resigning": question,
            "cost": cost,
        }

    def _may(self, link: Link, side: Side, *, is_member: bool) -> list[str]:
        stored, match = self._stored, self._stored.match
        if not stored.playing:
            # Two teams have to line up again, which they do in the chat.
            wanted = Right.REMATCH in link.rights and (stored.computer or not stored.teams)
            possible = rematches.possible(stored, self._app.engines.works(stored.level))
            offered = self._details.rematch_offered_by is side
            return ["rematch"] if wanted and possible and not offered else []
        request, on_turn = stored.takeback, side is match.to_move
        if on_turn and relay.is_relay(stored):
            on_turn = relay.may_move(stored, link.user_id, is_member=is_member)
        actions = {
            "turn": on_turn,
            "undo": on_turn and play.can_undo(stored),
            "resign": is_member or not stored.seats[side].members,
            "takeback": stored.stakes.allows_takebacks
            and stored.can_take_back(side)
            and not request,
            "answer": request and not request.declined and request.side is not side,
            "later": stored.later_asked_by is side.opponent,
        }
        return [action for action, possible in actions.items() if possible]
