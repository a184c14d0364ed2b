"""Reading and writing the site's IndexedDB from a page beside it, as plain data."""

import base64
import gzip
import json
from pathlib import Path

RELEASED = Path(__file__).parent.parent / "data/site-267ada6.json.gz"
"""What that release stored of a won game, a dark theme, and five draws in deal 4242."""

_OPEN = """
    const opening = indexedDB.open(`klondike ${new URL(".", location.href).pathname}`, 1);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("notes");
        const blocks = opening.result.createObjectStore("blocks", { keyPath: ["file", "place"] });
        blocks.createIndex("generation", "generation");
    };
    const got = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
    const database = await got(opening);
    const transaction = database.transaction(["notes", "blocks"], "readwrite");
    const [notes, blocks] = ["notes", "blocks"].map((name) => transaction.objectStore(name));
    database.close();"""
_READ = f"""async () => {{ {_OPEN}
    const [keys, values, all] = await Promise.all(
        [notes.getAllKeys(), notes.getAll(), blocks.getAll()].map(got));
    return JSON.stringify({{
        notes: Object.fromEntries(keys.map((key, place) => [key, values[place]])),
        blocks: all.map((block) => ({{ ...block, bytes: block.bytes.toBase64() }})),
    }});
}}"""
_WRITE = f"""async (text) => {{ {_OPEN}
    const stored = JSON.parse(text);
    notes.clear();
    blocks.clear();
    for (const [key, value] of Object.entries(stored.notes)) notes.put(value, key);
    for (const block of stored.blocks)
        blocks.put({{ ...block, bytes: block.bytes && Uint8Array.fromBase64(block.bytes) }});
    await new Promise((done) => transaction.oncomplete = done);
}}"""


def step_aside(page, host):
    page.goto(f"{host.url}/licences.txt")


def read(page):
    return json.loads(page.evaluate(_READ))


def write(page, stored):
    page.evaluate(_WRITE, json.dumps(stored))


def released():
    return json.loads(gzip.decompress(RELEASED.read_bytes()))


def holding(database):
    """Storage with this file, and nothing else."""
    parts = (database[start : start + 8192] for start in range(0, len(database), 8192))
    same = {"file": "klondike.db", "generation": 1}
    blocks = [
        same | {"place": place, "bytes": base64.b64encode(part).decode()}
        for place, part in enumerate(parts)
    ]
    return {"notes": {}, "blocks": blocks}
