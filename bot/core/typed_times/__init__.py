"""Times and time zones as people type them, in any of our languages: read rightly, or refused.

`words` translates what was typed into a few standard words, in every way that a language allows.
`grammar` takes those apart, `clock` and `days` say what the parts can mean, and `reading` accepts
a text that has just one meaning.
"""

from bot.core.typed_times.reading import read_time, read_time_of_day, require_ahead
from bot.core.typed_times.zones import read_zone, suggest_zones, zone_name

__all__ = [
    "read_time",
    "read_time_of_day",
    "read_zone",
    "require_ahead",
    "suggest_zones",
    "zone_name",
]
