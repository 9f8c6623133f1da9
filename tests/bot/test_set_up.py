"""Settings, `run` without a token, `backup` and `doctor`."""

import io
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from bot.cli import keep_running, main
from bot.config import BadConfig, Config, save_settings
from storage.schema import examine, migrate
from tests.support.damage import filled, flip_pages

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


def test_an_env_file_that_is_no_text_is_refused(folder):
    (folder / ".env").write_bytes(b"DISCORD_TOKEN=\x81")
    with pytest.raises(BadConfig, match="save it again as UTF-8"):
        Config.load()


def test_the_example_gives_the_defaults_and_the_environment_wins(folder, monkeypatch):
    (folder / ".env").write_text(re.sub(r"#(?=[A-Z_]+=)", "", EXAMPLE.read_text()))
    assert Config.load() == Config(monitor_port=9108)
    monkeypatch.setenv("ENGINE_WORKERS", "3")
    assert Config.load().engine_workers == 3


@pytest.mark.parametrize(
    "quoted", ['"{}"', "'{}'", "“{}”", ' " {} " ', '"{}"  # a comment', '""', "{}"]
)
def test_a_value_in_the_environment_means_what_it_means_in_the_file(folder, monkeypatch, quoted):
    values = {"DISCORD_TOKEN": "a.b.c", "DATABASE_PATH": "C:\\new\\my bot.db", "BACKUPS_KEPT": 2}
    lines = {name: quoted.format(value) for name, value in values.items()}
    (folder / ".env").write_text("\n".join(map("=".join, lines.items())), "utf-8")
    from_file = Config.load()
    assert from_file.backups_kept == (7 if quoted == '""' else 2)
    (folder / ".env").unlink()
    for name, text in (lines | {"ANOTHER_PROGRAMS": '"'}).items():
        monkeypatch.setenv(name, text)
    assert Config.load() == from_file


def test_a_stray_quote_in_the_environment_is_named(folder, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"very.secret.token')
    with pytest.raises(BadConfig, match=r"^DISCORD_TOKEN has a stray quotation mark$"):
        Config.load()


@pytest.mark.parametrize(
    "line",
    [
        "ENGINE_WORKERS=many",
        "MONITOR_PORT=70000",
        "WEB_PORT=http",
        "WEB_HOST=127.0.0.1:8080",
        "MONITOR_HOST=http://127.0.0.1",
        "PUBLIC_URL=MTIzNDU2Nzg5MDEyMzQ1Njc4.made-up.a-token-on-the-wrong-line",
        "LOG_LEVEL=loud",
        "BACKUPS_KEPT=-1",
        "OPERATOR_CONTACT=" + "x" * 201,
        "DISCORD_TOKEN=se cret",
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(folder, line):
    (folder / ".env").write_text(line)
    name, value = line.split("=")
    with pytest.raises(BadConfig, match=name) as caught:
        Config.load()
    assert value not in str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://soccer.example.org/", "https://soccer.example.org"),
        ("HTTPS://Soccer.Example.org:443/Games/Ball/", "https://soccer.example.org/Games/Ball"),
        ("“http://192.0.2.1:8080”  # at home", "http://192.0.2.1:8080"),
        ("http://localhost:80", "http://localhost"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
        ("https://piłka.example/piłka", "https://xn--pika-11a.example/pi%C5%82ka"),
    ],
)
def test_a_public_address_as_people_type_it(folder, typed, meant):
    (folder / ".env").write_text(f"PUBLIC_URL={typed}", "utf-8")
    assert Config.load().public_url == meant


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("soccer.example.org", "write https://soccer.example.org$"),
        ("pi.example:8443/ball", "write https://pi.example:8443/ball$"),
        ("192.0.2.1:8080", "begins with https://"),
        ("https:/soccer.example.org", "begins with https://"),
        ("wss://soccer.example.org", "begins with https://"),
        ("https://raspberrypi", "the full name"),
        ("http://0.0.0.0:8080", "the full name"),
        ("https://soccer.example.org:80800", "bad name or port"),
        ("https://soccer..org", "bad name or port"),
        ("https://https://soccer.example.org", "stray character"),
        ("https://soccer.example.org/a b", "a space"),
        ("https://me:secret@soccer.example.org", "stray character"),
        ("https://soccer.example.org/?from=mail", "end before"),
        ("https://soccer.example.org/" + "x" * 300, "at most 300"),
    ],
)
def test_a_bad_public_address_is_told_what_to_write(folder, typed, advice):
    (folder / ".env").write_text(f"PUBLIC_URL={typed}")
    with pytest.raises(BadConfig, match=f"^PUBLIC_URL .*{advice}"):
        Config.load()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "DISCORD_TOKEN is not set"),
        (["setup"], "needs a terminal"),
        (["backup", "paper-soccer.db"], "the database itself"),
        (["backup", "."], "is a folder"),
        (["backup", "nowhere/copy.db"], "no folder nowhere"),
    ],
)
def test_a_refusal_is_one_line(folder, capsys, monkeypatch, arguments, cause):
    monkeypatch.setattr(sys, "stdin", io.StringIO("a.b.c\n"))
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


def test_doctor_prints_every_setting_in_effect_but_the_token(folder, capsys, monkeypatch):
    (folder / ".env").write_text("DISCORD_TOKEN=very.secret.token\nBACKUPS_KEPT=3\nLOG_LEVEL=error")
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    monkeypatch.setenv("LOG_LEVEL", "'debug'")
    assert main(["doctor"]) == 0
    said = capsys.readouterr().out
    shown = dict(re.findall(r"^ +(\w+)=(.*)", said, re.MULTILINE))
    assert shown.keys() == set(re.findall(r"^#?(\w+)=", EXAMPLE.read_text(), re.MULTILINE))
    assert shown["BACKUPS_KEPT"] == "3  (.env)"
    assert shown["LOG_LEVEL"] == "DEBUG  (environment)"
    assert shown["DATABASE_PATH"] == "paper-soccer.db  (default)"
    assert "secret" not in said


@pytest.mark.parametrize("before", [[], ["setup"], ["doctor", "--online"]])
def test_a_token_given_as_an_argument_is_not_printed(folder, capsys, before):
    with pytest.raises(SystemExit):
        main([*before, "made-up.secret.for-a-test"])
    assert "secret" not in "".join(capsys.readouterr())


def test_the_token_takes_its_place_in_a_copy_of_the_example_behind_a_link(folder):
    (folder / ".env").symlink_to(kept := Path(shutil.copy(EXAMPLE, folder / "kept")))
    save_settings({"DISCORD_TOKEN": "a.b.c", "PUBLIC_URL": ""})
    assert kept.read_text() == EXAMPLE.read_text().replace("TOKEN=\n", "TOKEN=a.b.c\n")


def test_a_token_that_cannot_be_saved_leaves_no_copy_of_itself(folder):
    (folder / ".env").mkdir()
    with pytest.raises(BadConfig, match=r"cannot write .*\.env"):
        save_settings({"DISCORD_TOKEN": "a.b.c", "PUBLIC_URL": ""})
    assert [path.name for path in folder.iterdir()] == [".env"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no systemd")
def test_under_systemd_a_unit_is_written_unless_one_is_installed(folder, monkeypatch):
    (here := folder / "100% mine").mkdir()
    monkeypatch.chdir(here)
    monkeypatch.setattr(keep_running, "_SYSTEMD", folder)
    monkeypatch.setattr(keep_running, "_UNITS", folder)
    unit = here / "paper-soccer.service"
    assert f"cp '{unit}' {folder}/ && " in keep_running.keep_running()[1]
    assert f"WorkingDirectory={folder}/100%% mine\nUser={os.getuid()}\n" in unit.read_text()
    shutil.copy(unit, folder)
    assert keep_running.keep_running()[1].endswith("systemctl restart paper-soccer.service")


def test_doctor_says_what_to_fix(folder, capsys):
    (folder / ".env").write_text("DISCORD_TOKEN=0123456789abcdef\nENGINE_WORKERS=0")
    (folder / "paper-soccer.db").write_bytes(b"junk" * 1000)
    assert main(["doctor"]) == 1
    said = capsys.readouterr()
    assert "not the client secret" in said.out
    assert "restore a backup" in said.out
    assert said.err == "paper-soccer: to fix: token, database\n"


def test_backup_refuses_a_database_with_spoilt_pages(folder, capsys):
    filled(folder / "paper-soccer.db")
    assert main(["backup", "good.db"]) == 0
    good = (folder / "good.db").read_bytes()
    flip_pages(folder / "paper-soccer.db")
    assert main(["backup", "good.db"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "is damaged" in line
    assert (folder / "good.db").read_bytes() == good


def test_daily_copies_can_be_switched_off(folder):
    assert Config.load().backups_kept == 7
    (folder / ".env").write_text("BACKUPS_KEPT=0")
    assert Config.load().backups_kept == 0


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        (".env.txt", ".env.txt is not read: rename it to .env"),
        (".env", "TOKEN= line: change it to DISCORD_TOKEN="),
        ("bot.py", "bot.py shadows"),
        ("storage.py", "storage.py shadows"),
        ("rules/__init__.py", "__init__.py shadows paper-soccer's own `rules`"),
    ],
)
def test_doctor_names_a_beginners_slip(folder, capsys, monkeypatch, name, advice):
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("TOKEN=very.secret.token")
    assert main(["doctor"]) == 1
    said = capsys.readouterr().out
    assert advice in said
    assert "secret" not in said


def test_doctor_takes_neither_the_checkout_nor_a_plain_folder_for_a_shadow(
    folder, capsys, monkeypatch
):
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    monkeypatch.setenv("DATABASE_PATH", str(folder / "storage" / "bot.db"))
    (folder / "storage").mkdir()
    for place in (folder, EXAMPLE.parent):
        monkeypatch.chdir(place)
        main(["doctor"])
        assert "ok   folder" in capsys.readouterr().out


def test_doctor_wants_room_for_an_upgrade(folder, capsys, monkeypatch):
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    with (folder / "paper-soccer.db").open("wb") as file:
        file.truncate(100 * 2**20)
    usage = shutil.disk_usage(folder)._replace(free=300 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert main(["doctor"]) == 1
    assert "make room for 450 MB" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["engine"], 1), (["review", "0 0"], 1), (["analyse", "0"], 1), (["doctor"], 0)],
)
def test_without_numba_one_line_says_that_only_the_beginner_plays(
    folder, capsys, monkeypatch, arguments, status
):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    assert main(arguments) == status
    assert "".join(capsys.readouterr()).count("only the Beginner can play") == 1
