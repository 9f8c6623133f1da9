"""How a feature offers a kind of room on the touch board."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, TypeVar

from bot.core.hooks import Hook
from bot.web.reader import Fields, fields_of
from bot.web.visitor import Visitor

# More fields for a request's answer, such as its `text`.
Reply = Mapping[str, object] | None
H = TypeVar("H", bound=Callable[..., Awaitable[Reply]])


def request(method: H) -> H:
    """Answer the requests whose type is this method's name.

    It takes the visitor, and then the request's fields as annotated: `int`, `bool`, `str`, `Steps`,
    a `StrEnum`, a list of one of them, or one that may be None. To say no, it raises `Refusal`.
    Requests start in the order that they came, but one does not wait for another.
    """
    method.fields = fields_of(method)  # type: ignore[attr-defined]
    return method


def request_in(kind: str) -> Callable[[H], H]:
    """As `request`, but from the rooms of another kind, such as for a way from there to these."""

    def register(method: H) -> H:
        method.kind = kind  # type: ignore[attr-defined]
        return request(method)

    return register


class Request(NamedTuple):
    handler: Callable[..., Awaitable[Reply]]
    fields: Fields


class Rooms(ABC):
    """All the rooms of one kind. A link's subject says which of them it opens."""

    kind: ClassVar[str]

    @abstractmethod
    async def enter(self, visitor: Visitor) -> None:
        """Show the visitor the state, or raise `Refusal` to keep them out."""

    def leave(self, visitor: Visitor) -> None:  # noqa: B027 - a room need not care
        """The socket of someone who entered has closed."""

    async def notice(self, visitor: Visitor) -> None:  # noqa: B027
        """The page has said whether it is visible."""


def requests_in(kind: str, owners: Iterable[object]) -> dict[str, Request]:
    """By their type. An owner that has no kind answers in every room."""
    methods = [
        (getattr(owner, name), getattr(owner, "kind", kind))
        for owner in owners
        for name, member in vars(type(owner)).items()
        if hasattr(member, "fields")
    ]
    return {
        method.__name__: Request(method, method.fields)
        for method, own_kind in methods
        if getattr(method, "kind", own_kind) == kind
    }


# Each is called once with the bot's services, at start-up, and only if the touch board is on.
ROOMS: Hook[Callable[[Any], Rooms]] = Hook()
