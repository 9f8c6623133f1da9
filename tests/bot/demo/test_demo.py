import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener


def test_without_a_token_it_says_how_to_get_one_and_serves_the_demo(database, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    command = [sys.executable, "-m", "bot"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            said = ""
            for line in demo.stdout:
                said += line
                if "Ctrl-C" in line:
                    break
            assert "No DISCORD_TOKEN" in said
            address = re.search(r"http://127\.0\.0\.1:\d+", said)[0]
            with build_opener(ProxyHandler({})).open(f"{address}/app.js", timeout=30) as script:
                assert b"Paper soccer demo" in script.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert not database.exists()
