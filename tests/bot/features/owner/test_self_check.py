"""The self-check, from the panel to its report."""

import re

import pytest

from tests.support import simulated
from tests.support.club import buttons, private_text, text


@pytest.fixture
async def start(club, open_panel):
    await club.press(club.boss, await open_panel(), "Self-check")


def private(club):
    return [each for each in simulated.messages(club.env, club.channel.id) if each.ephemeral]


def asked(club):
    return private(club)[-1]


async def answer(club, *labels):
    for label in labels:
        if label == "Open the box":
            opened = await club.press(club.boss, asked(club), label)
            await club.boss.submit_modal(opened, {"word": "my password"})
        elif label == "⬆️":
            for _ in range(2):
                await club.press(club.boss, club.public()[0], label)
        else:
            await club.press(club.boss, asked(club), label)


def results(club):
    return [line.partition(": ")[2] for line in text(asked(club)).splitlines()[5:11]]


async def test_all_six_pass_and_only_the_report_is_left(club, start, valid_requests):
    assert asked(club).attachments
    since = len(club.env.http_requests)
    await answer(club, "Yes")
    deferral, filling = club.env.http_requests[since : since + 2]
    assert (deferral.json["type"], filling.method) == (5, "PATCH")
    assert asked(club).attachments
    await answer(club, "Yes", "Open the box")
    (pitch,) = club.public()
    assert pitch.content.startswith(club.boss.mention)
    await club.press(club.boss, pitch, "⬆️")
    drawn = [await pitch.attachments[0].read()]
    for label in ("⬆️", "Yes"):
        since = len(club.env.http_requests)
        await answer(club, label)
        drawn.append(await pitch.attachments[0].read())
    assert len(set(drawn)) == 3
    edits = [each.path for each in club.env.http_requests[since:] if each.method == "PATCH"]
    assert [path.split("/")[1] for path in edits] == ["webhooks", "channels"]
    await answer(club, "Yes")
    (thread,) = simulated.threads(club.env)
    assert simulated.messages(club.env, thread.id)[-1].attachments
    await answer(club, "Yes")
    assert results(club) == ["ok"] * 6
    assert (club.public(), simulated.threads(club.env), len(private(club))) == ([], [], 2)


async def test_each_failure_is_reported_without_secrets(club, start):
    await answer(club, "No")
    await answer(club, "Yes")
    club.env.inject_error("POST", "/interactions/*/callback", status=400, code=50035)
    await club.press(club.boss, asked(club), "Open the box")
    await answer(club, "⬆️")
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await answer(club, "Yes", "Next", "Next")
    assert results(club) == [
        "FAILED: it did not look right",
        "ok",
        "FAILED: HTTP 400, code 50035",
        "ok",
        "FAILED: the edit without a token",
        "FAILED: opening it, which needs Create Public Threads",
    ]
    report = text(asked(club))
    assert "Log: no thread in channel …: … [HTTP 403, code 50013]" in report
    assert not re.search(r"\d{6}|boss|injected", report)
    assert club.public() == []


async def test_a_refused_picture_in_a_deferred_reply_is_shown_and_reported(club, start):
    with simulated.refusing_pictures_in_replies():
        await answer(club, "Yes")
    assert asked(club).attachments
    await answer(club, "Yes", "Stop")
    assert results(club) == ["ok", "ok", *["not tried"] * 4]
    assert re.search(r"Log: .*picture.*\[HTTP 400, code 50035\]", text(asked(club)))
    assert len(private(club)) == 2


async def test_in_a_group_dm_it_tries_what_can_be_done_there(club, start):
    with simulated.group_dm(club.boss):
        await answer(club, "Yes", "Yes", "Open the box", "Yes", "Yes", "Next")
    assert [each.partition(":")[0] for each in results(club)[3:]] == [
        "not tried",
        "ok",
        "not tried",
    ]
    assert "my password" not in text(asked(club))
    assert club.public() == []


async def test_a_thread_that_the_bot_may_not_delete_is_emptied_and_archived(club, start):
    await answer(club, "Yes", "Yes", "Open the box", "Yes")
    with simulated.lacking("manage_threads"):
        await answer(club, "Yes", "Stop")
    (thread,) = simulated.threads(club.env)
    assert thread.thread_metadata.archived
    assert not any(each.attachments for each in simulated.messages(club.env, thread.id))


async def test_a_second_click_does_not_answer_the_next_question(club, start):
    seen, yes = club.snapshot(asked(club)), buttons(asked(club))["Yes"]["custom_id"]
    await answer(club, "Yes")
    assert "out of date" in private_text(await club.forge(club.boss, seen, yes))


async def test_one_that_is_abandoned_is_tidied_up(club, start):
    await answer(club, "Yes", "Yes", "Open the box")
    assert "this bot's owner" in private_text(await club.press(club.ann, club.public()[0], "⬆️"))
    await club.env.advance_time(601)
    assert club.public() == []


async def test_after_a_restart_the_arrow_deletes_its_own_pitch_and_no_other(club, start):
    await answer(club, "Yes", "Yes", "Open the box")
    await club.restart()
    board = await club.start()
    await club.forge(club.boss, board, "self-check-step")
    await answer(club, "⬆️")
    assert [each.id for each in club.public()] == [board.id]
