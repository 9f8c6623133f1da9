"""A feature is added, and removed, as one folder."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[3]


def needed_by(features):
    """Those features, and all that the import contract lets them use."""
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (contract,) = [each for each in contracts["contracts"] if each["type"] == "independence"]
    pairs = [re.findall(r"features\.(\w+)", line) for line in contract["ignored_imports"]]
    more = {used for user, used in pairs if user in features} - features
    return needed_by(features | more) if more else features


def test_the_contributors_example_and_a_match_work_without_the_other_features(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for package in ("engine", "rendering", "rules", "storage"):
        (tmp_path / package).symlink_to(ROOT / package)
    for package in ("bot", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package)
    features = {path.parent.name for path in ROOT.glob("bot/features/*/__init__.py")}
    unneeded = features - needed_by({"challenges"})
    assert {"admin", "lobby", "puzzles", "teams", "tournaments"} < unneeded
    for name in unneeded:
        shutil.rmtree(tmp_path / "bot" / "features" / name)
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8")
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", guide, re.DOTALL):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code, "utf-8")

    command = [sys.executable, "-m", "pytest", "tests/bot/features/running"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in run.stdout, run.stdout + run.stderr
