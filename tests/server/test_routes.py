import json
import re

import pytest
from starlette.testclient import TestClient

from klondike import Rules
from klondike.engine.codec import to_query
from klondike.server.app import create_app
from klondike.server.listening import Address
from klondike.session.links import read_link
from tests.sessions import recorded

HERE = "http://127.0.0.1:8052"


@pytest.fixture
def client(session):
    return TestClient(create_app(session, Address("127.0.0.1", 8052)), base_url=HERE)


@pytest.fixture
def post(client, session):
    def send(action, **body):
        return client.post(f"/api/game/{action}", json={"revision": session.revision} | body)

    return send


def test_no_face_down_card_reaches_the_page(client, post, session):
    deal, moves = recorded()
    session.new_game(deal, Rules())
    for move in moves[:40]:
        answer = post("play", moves=move).text
        page = re.search(r'id="first-state">(.*?)</script>', client.get("/").text)[1]
        position = session.game.position
        face_down = {*position.stock, *(card for pile in position.hidden for card in pile)}
        named = set(re.findall(r"\b[A2-9TJQK][CDHS]\b", answer + page))
        assert named and not named & face_down


def test_a_stale_move_is_a_conflict(post, session):
    seen = session.revision
    assert post("play", moves="d").json()["moves"] == 1
    refusal = post("play", moves="d", revision=seen)
    assert (refusal.status_code, refusal.json()["error"]) == (409, "stale")
    assert session.game.moves == ("d",)


@pytest.mark.parametrize(
    ("action", "body", "cause"),
    [
        ("play", {"moves": "f1-1"}, "illegal"),
        ("play", {"moves": "jump"}, "not a move"),
        ("play", {"moves": 5}, "moves"),
        ("play", {"moves": "d", "revision": None}, "revision"),
        ("click", {"source": "f8", "size": 1}, "nowhere"),
        ("undo", {}, "nothing to undo"),
        ("finish", {}, "not sure"),
        ("new", {"deal": str(2**63)}, "deal number"),
        ("open", {"query": "deal=1&variant=<b>"}, "variant"),
        ("open", {"query": "deal=1&draw=²"}, "draw"),
        ("back", {"uid": "nobody", "moves": 0}, "no stored game"),
    ],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(post, session, action, body, cause):
    before = session.revision
    refusal = post(action, **body)
    assert (refusal.status_code, session.revision) == (422, before)
    assert cause in refusal.json()["message"]


@pytest.mark.parametrize(
    ("action", "body"),
    [
        ("game/open", rb'{"revision": 1, "query": "deal=\ud800"}'),
        ("game/open", rb'{"revision": 1, "query": "variant=%ED%A0%80"}'),
        ("stats/retry", rb'{"revision": 1, "uid": "\ud800"}'),
        ("settings", rb'{"changes": {"\ud800": "\ud800"}}'),
        ("settings", b'{"changes": {"draw": [3]}}'),
        ("game/undo", b'{"revision": 1e400}'),
        ("game/undo", b"[" * 5000),
        ("game/undo", b"\xff"),
        ("coach/daily", b'{"date": "yesterday"}'),
    ],
)
def test_a_malformed_body_is_refused_in_words(client, action, body):
    refusal = client.post(f"/api/{action}", content=body)
    assert refusal.status_code == 422 and refusal.json()["message"]


def test_a_get_changes_nothing(client, session):
    assert client.get(f"/api/game/play?moves=d&revision={session.revision}").status_code == 405
    assert session.game.moves == ()


def test_a_link_never_replaces_a_game_in_progress_unasked(post, session):
    query = "deal=42&variant=half&draw=1&scoring=vegas"
    assert post("open", query=query).json()["link"] == query
    session.play("d")
    assert {"must_ask", "already"} & set(post("open", query=query).json()) == {"already"}
    assert post("open", query="deal=43").json()["must_ask"]
    assert session.game.moves == ("d",)
    assert post("open", query="deal=43", abandon=True).json()["deal"] == "43"


def test_a_link_carries_its_rules_whatever_the_options():
    rules = Rules("joker", 1, 0, "vegas", timed=True, turn_by_hand=True, spaces="any")
    options = Rules("double", passes=2, scoring="none")
    assert read_link(f"deal={2**63 - 1}&{to_query(rules)}", options) == (2**63 - 1, rules)
    assert read_link("deal=1", options) == (1, Rules())


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "solitaire.test:8052"},
        {"Host": "127.0.0.1:8053"},
        {"Origin": "http://solitaire.test"},
        {"Origin": "http://127.0.0.1:8053"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, session, headers):
    body = {"revision": session.revision, "moves": "d"}
    assert client.post("/api/game/play", json=body, headers=headers).status_code == 403
    assert client.get("/api/state", headers=headers).status_code == 403
    assert client.post("/api/game/play", json=body, headers={"Origin": HERE}).status_code == 200


def test_oversized_requests_are_refused(client, session):
    body = json.dumps({"revision": session.revision, "moves": "d " * 50_000}).encode()
    headers = {"Content-Type": "application/json"}
    for content in (body, iter([body])):
        assert client.post("/api/game/play", content=content, headers=headers).status_code == 413
    assert client.get("/?deal=" + "1" * 5000).status_code == 414
    assert session.game.moves == ()


def test_only_the_pages_own_files_are_served_and_under_a_strict_policy(client):
    page = client.get("/")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    script = client.get("/web/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")
    unchanged = client.get("/web/main.js", headers={"If-None-Match": script.headers["ETag"]})
    assert unchanged.status_code == 304
    for path in ("/web/%2e%2e/game.py", "/docs", "/openapi.json"):
        assert client.get(path).status_code == 404


def test_with_a_secret_nothing_is_served_without_it(session):
    phone = TestClient(create_app(session, Address("127.0.0.1", 8052, "sesame")), base_url=HERE)
    paths = ("/", "/web/main.js", "/web/icon.svg", "/api/state")
    for path in (*paths, "/?key=", "/?key=sesam", "/?key=참깨", "/missing"):
        assert phone.get(path).status_code == 403
    assert "HttpOnly" in phone.get("/?key=sesame").headers["Set-Cookie"]
    assert [phone.get(path).status_code for path in paths] == [200] * 4
