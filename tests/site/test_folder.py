import pytest

from klondike.page import text_table
from klondike.site import downloads, tools
from klondike.site.building import reworded_texts
from klondike.site.folder import publish
from klondike.site.tools import BuildError, files_under


def release(name):
    return {"index.html": name.encode(), f"releases/{name}/web/main.js": b"", "packs/same": b""}


def test_a_folder_keeps_the_release_before_and_the_owners_files(tmp_path):
    (tmp_path / "CNAME").write_text("cards.example")
    for name in ("one", "two", "three", "three"):
        publish(tmp_path, release(name))
    assert {path.name for path in (tmp_path / "releases").iterdir()} == {"two", "three"}
    files = files_under(tmp_path)
    assert files["index.html"] == b"three"
    assert {"CNAME", "packs/same"} <= files.keys()


@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("index.html", ".", "holds other files"),
        ("klondike-site.json", ".", "damaged"),
        ("notes", "notes", "is a file"),
    ],
)
def test_nothing_of_anothers_is_overwritten(tmp_path, name, target, cause):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BuildError, match=cause):
        publish(tmp_path / target, release("one"))
    assert files_under(tmp_path) == {name: b"mine"}


def test_each_reworded_text_replaces_one_in_both_languages():
    usual = text_table()
    assert {key: set(text) for key, text in reworded_texts().items()} == {
        key: set(usual.get(key, ())) for key in reworded_texts()
    }


def test_the_missing_tool_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match="needs npm"):
        tools.require_tools()


def test_a_download_that_is_not_the_pinned_one_is_refused_and_not_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(tools.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(downloads, "run", lambda *words: (words[-1] / "a.tgz").write_bytes(b"no"))
    with pytest.raises(BuildError, match="not the file that klondike pins"):
        downloads.npm_files(downloads.PYODIDE)
    assert files_under(tmp_path) == {}
