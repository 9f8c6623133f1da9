"""Settings, `run` without a token, `backup` and `doctor`."""

import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.config import BadConfig, Config
from storage.schema import examine, migrate

ENV = "# żółć\nDISCORD_TOKEN=a.b.c\nDATABASE_PATH=C:\\new\\bot.db\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture
def folder(database, monkeypatch):
    for name in re.findall(r"(\w+)=", EXAMPLE.read_text()):
        monkeypatch.delenv(name, raising=False)
    return database.parent


@pytest.mark.parametrize(
    "data",
    [
        ENV.encode(),
        ENV.replace("\n", "\r\n").encode("utf-8-sig"),
        ENV.replace("\n", "\r\n").encode("utf-16"),
        ENV.encode("utf-16-be"),
        ENV.encode("cp1250"),
        ENV.replace("=a.b.c", " = “a.b.c” ").rstrip().encode(),
        ENV.replace("=a.b.c", '="Bot a.b.c"').encode(),
    ],
)
def test_env_files_as_editors_save_them(folder, data):
    (folder / ".env").write_bytes(data)
    assert Config.load() == Config("a.b.c", Path("C:\\new\\bot.db"))


def test_the_example_gives_the_defaults_and_the_environment_wins(folder, monkeypatch):
    (folder / ".env").write_text(re.sub(r"#(?=[A-Z_]+=)", "", EXAMPLE.read_text()))
    assert Config.load() == Config(monitor_port=9108)
    monkeypatch.setenv("ENGINE_WORKERS", "3")
    assert Config.load().engine_workers == 3


@pytest.mark.parametrize(
    "line", ["ENGINE_WORKERS=many", "MONITOR_PORT=70000", "LOG_LEVEL=loud", "DISCORD_TOKEN=se cret"]
)
def test_a_bad_setting_is_named_and_its_value_is_not(folder, line):
    (folder / ".env").write_text(line)
    name, value = line.split("=")
    with pytest.raises(BadConfig, match=name) as caught:
        Config.load()
    assert value not in str(caught.value)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "DISCORD_TOKEN is not set"),
        (["backup", "paper-soccer.db"], "the database itself"),
        (["backup", "."], "is a folder"),
        (["backup", "nowhere/copy.db"], "no folder nowhere"),
    ],
)
def test_a_refusal_is_one_line(folder, capsys, arguments, cause):
    migrate(folder / "paper-soccer.db")
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_failed_backup_leaves_the_last_one_whole(folder, capsys):
    assert main(["backup", "copy.db"]) == 1
    assert "no database" in capsys.readouterr().err
    migrate(folder / "paper-soccer.db")
    (folder / "paper-soccer.db").chmod(0o600)
    assert main(["backup", "copy.db"]) == 0
    assert (folder / "copy.db").stat().st_mode == (folder / "paper-soccer.db").stat().st_mode
    (folder / "paper-soccer.db").write_bytes(b"junk" * 1000)
    assert main(["backup", "copy.db"]) == 1
    assert examine(folder / "copy.db")[1] == 0


def test_doctor_passes_a_good_set_up_and_creates_nothing(folder, capsys, compiled_engine):
    (folder / ".env").write_text("DISCORD_TOKEN=very.secret.token")
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    assert "played a legal turn" in said
    assert "secret" not in said
    assert [path.name for path in folder.iterdir()] == [".env"]


def test_doctor_says_what_to_fix(folder, capsys):
    (folder / ".env").write_text("DISCORD_TOKEN=0123456789abcdef\nENGINE_WORKERS=0")
    (folder / "paper-soccer.db").write_bytes(b"junk" * 1000)
    assert main(["doctor"]) == 1
    said = capsys.readouterr()
    assert "not the client secret" in said.out
    assert "restore a backup" in said.out
    assert said.err == "paper-soccer: to fix: token, database\n"
