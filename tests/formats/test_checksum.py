import json

from klondike.formats.checksum import checksum, with_checksum


def test_only_the_content_counts():
    assert checksum({"a": [2.0, -0.0], "b": "솔"}) == checksum({"b": "솔", "a": (2, 0)})
    values = [2, 20, 2.05, 25, 0.05, -0.05, "2", [2], True, 1]
    assert len({checksum(value) for value in values}) == len(values)


def test_it_never_changes():
    assert json.loads(with_checksum({"b": 1.0, "a": None}))["checksum"] == 819984612
