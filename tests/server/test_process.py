"""`klondike play` as a real process: started, killed, and starved of disk."""

import os
import random
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import count

import httpx
import pytest
import segno

from klondike import Rules
from tests.launching import PLAY, Server
from tests.sessions import records


def client_of(server):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=30)


def play(client, state, move):
    return client.post("/api/game/play", json={"revision": state["revision"], "moves": move})


@pytest.fixture
def home(session):
    """A folder that holds one earlier game, and an untouched cumulative Vegas one."""
    session.play("d")
    session.new_game(5, Rules(passes=0, scoring="vegas", cumulative=True))
    session.database.close()
    return session.database.path.parent


def test_killing_the_server_at_random_moments_loses_no_confirmed_move(home, relaunch):
    chance = random.Random(1)
    confirmed, port = [], 0
    for _ in range(5):
        with Server(home, port=port) as server, client_of(server) as client:
            port, state = server.port, client.get("/api/state").json()
            killer = threading.Timer(chance.uniform(0.05, 0.25), server.process.kill)
            with suppress(httpx.TransportError):
                for made in count(1):
                    move = chance.choice(state["legal"])
                    state = play(client, state, move).raise_for_status().json()
                    confirmed.append(move)
                    if made == 2:  # so that even on a slow disk there are moves to lose
                        killer.start()
        after = relaunch()
        after.database.close()
        # The move under way may have been saved without being confirmed.
        assert list(after.game.moves) in (confirmed, [*confirmed, move])
        assert after.bank == after.game.score
        assert after.database.notices == []
        confirmed = list(after.game.moves)
    assert len(confirmed) >= 10


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process")
def test_on_a_full_disk_a_move_is_refused_and_play_goes_on_once_there_is_room(home, relaunch):
    import resource

    with Server(home) as server, client_of(server) as client:
        state = play(client, client.get("/api/state").json(), "d").json()
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        refusal = play(client, state, "d")
        assert (refusal.status_code, refusal.json()["error"]) == (507, "storage")
        assert client.post("/api/tick", json={"watching": True}).json()["moves"] == 1
        assert client.get("/").status_code == 200
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
        assert play(client, state, "d").json()["moves"] == 2
    assert records(relaunch(), "outcome, moves") == [("abandoned", 1), ("playing", 2)]


@pytest.mark.skipif(os.name != "posix", reason="uses file modes")
def test_a_read_only_folder_is_a_clear_error_and_stays_whole(home):
    # Root writes anywhere, unless it gives that right up.
    humble = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.getuid() == 0)
    if humble and not shutil.which("setpriv"):
        pytest.skip("root cannot be kept out of a folder here")
    before = (home / "klondike.db").read_bytes()
    home.chmod(0o555)
    environment = os.environ | {"KLONDIKE_HOME": str(home)}
    done = subprocess.run(
        [*humble, *PLAY, "--port", "0"], env=environment, capture_output=True, text=True, timeout=60
    )
    home.chmod(0o755)
    assert done.returncode == 2
    assert f"cannot save in {home}" in done.stderr and "Traceback" not in done.stderr
    assert (home / "klondike.db").read_bytes() == before


def test_a_dropped_upload_prints_nothing(home, capfd):
    with Server(home) as server, client_of(server) as client:
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            head = f"Host: 127.0.0.1:{server.port}\r\nContent-Length: 9999"
            line.sendall(f"POST /api/stats/import HTTP/1.1\r\n{head}\r\n\r\n{{".encode())
        assert client.get("/api/state").status_code == 200
        server.process.terminate()
        server.process.wait()
    assert capfd.readouterr().err == ""


def test_host_prints_a_secret_link_and_its_qr_code(home, capsys):
    with Server(home, "--host", "127.0.0.1") as server, client_of(server) as client:
        assert client.get("/").status_code == 403
        assert client.get(server.link).status_code == 200
        server.process.terminate()
        printed = server.process.stdout.read()
        assert server.process.wait() == 0
    assert len(server.link.partition("?key=")[2]) >= 22
    segno.make_qr(server.link).terminal(compact=True, border=2)
    assert capsys.readouterr().out in printed
    assert [path.name for path in home.iterdir()] == ["klondike.db"]


def test_rule_flags_deal_at_once_but_leave_a_game_in_progress_to_be_asked_about(tmp_path):
    home = tmp_path / "fresh"
    with Server(home, "--variant", "half", "--draw", "1") as server, client_of(server) as client:
        state = client.get("/api/state").json()
        assert (state["rules"]["variant"], state["rules"]["draw"]) == ("half", 1)
        play(client, state, "d")
    with Server(home, "--variant", "joker") as server, client_of(server) as client:
        assert "?variant=joker" in server.link
        assert client.get("/api/state").json()["uid"] == state["uid"]


def test_opening_the_game_does_not_import_the_solvers_libraries(tmp_path):
    script = """if True:
        import pathlib, sys
        from klondike.cli import play
        from klondike.server import app
        session = play.Session(play.Database(pathlib.Path(sys.argv[1])), play.Worker())
        app.respond(session, "state", {})
        sys.exit(" ".join({"numba", "numpy", "textual"} & set(sys.modules)) or 0)"""
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)
