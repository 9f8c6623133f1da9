"""A tournament's bracket or table. Players appear as their seeds, or in a table their places."""

from rendering.charts import CARD, MUTED, RULE
from rendering.drawing import Canvas, Colour, Spot, encode_png, mix
from rendering.looks import BLACK, GOLD, GREEN, RED, WHITE
from rules.tournament import Draw, Format

_MARGIN = 28
_TAG_WIDTH, _TAG_HEIGHT = 64, 44
_TABLE_WIDTH = 760
_LEADERS, _RESULTS = 8, 10
_BEATEN = mix(CARD, RULE, 0.5)


def tournament_png(draw: Draw) -> bytes:
    table = _table if draw.format.all_meet else _leaders
    drawn = _bracket if draw.format is Format.KNOCKOUT else table
    return encode_png(drawn(draw).image)


def _card(width: int, height: int) -> Canvas:
    canvas = Canvas((width, height))
    canvas.panel((0, 0), (width, height), 20, CARD)
    return canvas


def _bracket(draw: Draw) -> Canvas:
    """Two halves that meet in the middle, which keeps 32 players readable on a phone."""
    rounds, lines = draw.rounds, 2 ** (draw.rounds - 1)
    across, down = max(88, 680 // (2 * rounds)), max(54, 240 // lines)
    width, height = 2 * rounds * across + _TAG_WIDTH + 2 * _MARGIN, lines * down + 2 * _MARGIN
    canvas = _card(width, height)

    def spot(depth: int, index: int) -> Spot:
        if depth == rounds:
            return width / 2, height / 2
        right_half, place = divmod(index, lines >> depth)
        x = _MARGIN + _TAG_WIDTH / 2 + depth * across
        return width - x if right_half else x, _MARGIN + (place + 0.5) * down * 2**depth

    # The first column has the better seed of each pair on top; later ones hold the winners.
    opening = [(*sorted(each.players), None, None)[:2] for each in draw.in_round(1)]
    columns = [[seed for pair in opening for seed in pair]]
    decided = {(each.round, each.slot): each for each in draw.fixtures if each.decision}
    for depth in range(1, rounds + 1):
        found = (decided.get((depth, slot)) for slot in range(2 * lines >> depth))
        columns.append([fixture.winner if fixture else None for fixture in found])
    for winners_pass in (False, True):
        for depth, column in enumerate(columns[:-1]):
            for index, seed in enumerate(column):
                went_on = bool(seed) and columns[depth + 1][index // 2] == seed
                if went_on == winners_pass and (seed or depth):
                    (x0, y0), (x1, y1) = spot(depth, index), spot(depth + 1, index // 2)
                    bend = (x0 + x1) / 2
                    path = [(x0, y0), (bend, y0), (bend, y1), (x1, y1)]
                    canvas.line(path, 5 if went_on else 3, GREEN if went_on else RULE)
    for depth, column in enumerate(columns):
        for index, seed in enumerate(column):
            onward = decided.get((depth + 1, index // 2))
            if not seed:
                _vacancy(canvas, spot(depth, index), final=depth == rounds, bye=not depth)
            elif depth == rounds:
                _tag(canvas, spot(depth, index), seed, GOLD, BLACK, 1.25)
            elif not onward:
                _tag(canvas, spot(depth, index), seed, WHITE, BLACK)
            elif onward.winner == seed:
                _tag(canvas, spot(depth, index), seed, GREEN, WHITE)
            else:
                _tag(canvas, spot(depth, index), seed, _BEATEN, MUTED)
    return canvas


def _tag(canvas: Canvas, at: Spot, seed: int, fill: Colour, ink: Colour, scale: float = 1) -> None:
    dx, dy = scale * _TAG_WIDTH / 2, scale * _TAG_HEIGHT / 2
    canvas.panel((at[0] - dx, at[1] - dy), (at[0] + dx, at[1] + dy), 10 * scale, fill)
    canvas.label(at, f"#{seed}", 27 * scale, ink)


def _vacancy(canvas: Canvas, at: Spot, *, final: bool, bye: bool) -> None:
    if final:
        canvas.disc(at, 28, CARD)
        canvas.ring(at, 28, 4, GOLD)
        canvas.label(at, "?", 32, GOLD)
    elif not bye:
        canvas.disc(at, 9, RULE)


def _place(places: dict[int, int], seed: int) -> str:
    return f"{places[seed]}." if seed in places else "-"


def _table(draw: Draw) -> Canvas:
    """A row's ticks are its wins against each column. The last number counts them."""
    rows, places, champions = draw.table(), draw.places(), draw.champions
    cell = max(30, min(84, _TABLE_WIDTH // (len(rows) + 2)))
    edge = 1.3 * cell
    canvas = _card(
        round(2 * edge + len(rows) * cell + 2 * _MARGIN), (len(rows) + 1) * cell + 2 * _MARGIN
    )
    fixtures = {frozenset(fixture.players): fixture for fixture in draw.fixtures}
    results = set(draw.results)
    left, right = _MARGIN + edge, _MARGIN + edge + len(rows) * cell
    for place, row in enumerate(rows):
        y = _MARGIN + (place + 1.5) * cell
        ink = GOLD if row.seed in champions else MUTED if row.seed in draw.out else WHITE
        canvas.label((_MARGIN + edge / 2, y), _place(places, row.seed), 0.5 * cell, ink)
        canvas.label((right + edge / 2, y), str(row.wins), 0.6 * cell, ink)
        canvas.label(
            (left + (place + 0.5) * cell, _MARGIN + cell / 2),
            _place(places, row.seed),
            0.42 * cell,
            MUTED,
        )
        for column, other in enumerate(rows):
            if other is not row:
                fixture = fixtures.get(frozenset((row.seed, other.seed)))
                won = fixture.winner == row.seed if fixture and fixture in results else None
                opened = bool(fixture and not fixture.decision)
                _result(canvas, (left + (column + 0.5) * cell, y), cell, won, opened)
    return canvas


def _leaders(draw: Draw) -> Canvas:
    """The top of a crowd's table: each player's latest results in order, and their wins."""
    rows, places, cell = draw.table()[:_LEADERS], draw.places(), 60
    columns = draw.rounds if draw.format is Format.SWISS else _RESULTS
    across = (_TABLE_WIDTH - 2 * _MARGIN - 3 * cell) / columns
    canvas = _card(_TABLE_WIDTH, len(rows) * cell + 2 * _MARGIN)
    shown = [*draw.results, *(each for each in draw.fixtures if not each.decision)]
    champions = draw.champions if draw.format is Format.SWISS else []
    for place, row in enumerate(rows):
        y = _MARGIN + (place + 0.5) * cell
        ink = GOLD if row.seed in champions else MUTED if row.seed in draw.out else WHITE
        canvas.label((_MARGIN + 0.8 * cell, y), _place(places, row.seed), 0.5 * cell, ink)
        canvas.label((_TABLE_WIDTH - _MARGIN - 0.6 * cell, y), str(row.wins), 0.6 * cell, ink)
        theirs = [each for each in shown if row.seed in each.players][-columns:]
        if draw.format is Format.SWISS:
            by_column = {each.round - 1: each for each in theirs}
        else:
            by_column = dict(enumerate(theirs))
        for column in range(columns):
            fixture = by_column.get(column)
            won = fixture.winner == row.seed if fixture and fixture.decision else None
            at = _MARGIN + 1.8 * cell + (column + 0.5) * across, y
            _result(canvas, at, min(cell, across), won, bool(fixture))
    return canvas


def _result(canvas: Canvas, at: Spot, cell: float, won: bool | None, opened: bool) -> None:
    def near(dx: float, dy: float) -> Spot:
        return at[0] + dx * cell, at[1] + dy * cell

    fill = {True: GREEN, False: mix(CARD, RED, 0.3), None: _BEATEN}[won]
    canvas.panel(near(-0.45, -0.45), near(0.45, 0.45), cell / 8, fill)
    if won:
        canvas.line([near(-0.2, 0.02), near(-0.05, 0.17), near(0.22, -0.16)], cell / 11, WHITE)
    elif won is False:
        for lean in (-0.13, 0.13):
            canvas.line([near(lean, -0.13), near(-lean, 0.13)], cell / 14, MUTED)
    elif opened:
        for dx in (-0.2, 0, 0.2):
            canvas.disc(near(dx, 0), cell / 18, WHITE)
