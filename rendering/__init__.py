"""Pictures of paper soccer. Every function returns a file's bytes and is safe in any thread."""

from rendering.charts import chances_chart_png, rating_chart_png
from rendering.looks import Look
from rendering.panels import comparison_png, lesson_png
from rendering.pitch import pitch_png
from rendering.replay import replay_gif
from rendering.tournament import tournament_png

__all__ = [
    "Look",
    "chances_chart_png",
    "comparison_png",
    "lesson_png",
    "pitch_png",
    "rating_chart_png",
    "replay_gif",
    "tournament_png",
]
