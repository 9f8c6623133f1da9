"""Pictures of paper soccer. Every function returns a file's bytes and is safe in any thread."""

from rendering.looks import Look
from rendering.panels import comparison_png, lesson_png
from rendering.pitch import pitch_png

__all__ = ["Look", "comparison_png", "lesson_png", "pitch_png"]
