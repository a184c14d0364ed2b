"""The stored format. docs/internals/storage.md describes it.

`audit` compares these statements with a file's own, so changing even a space needs a new version.
`salvage` knows a row by its length. What its values may be is declared with each table's row type.
"""

VERSION = 3
PAGE_BYTES = 4096

STATEMENTS = (
    # Saves have a table of their own, so that statistics scan only these short rows.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        rules TEXT NOT NULL,
        number INTEGER,
        label TEXT,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        outcome TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        seconds REAL NOT NULL,
        score INTEGER NOT NULL,
        balance INTEGER,
        verdict TEXT,
        mode TEXT NOT NULL,
        began_alone INTEGER NOT NULL,
        restarted INTEGER NOT NULL,
        hints INTEGER NOT NULL,
        undos INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    # Each of the statistics' queries reads one of these in order, and nothing else.
    """CREATE INDEX games_by_time
        ON games (updated, mode, outcome, assisted, began_alone, score, balance, rules)""",
    """CREATE INDEX games_by_rules
        ON games (rules, updated, mode, outcome, assisted, began_alone, score, balance)""",
    """CREATE INDEX games_by_result
        ON games (mode, rules, assisted, began_alone, outcome, verdict, seconds, moves, score)""",
    """CREATE INDEX games_to_check ON games (updated)
        WHERE mode = 'counted' AND outcome = 'abandoned' AND verdict IS NULL""",
    "CREATE INDEX games_by_label ON games (label) WHERE label IS NOT NULL",
    """CREATE TABLE saves (
        id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        save TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE current_game (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        uid TEXT NOT NULL,
        revision INTEGER NOT NULL,
        bank INTEGER NOT NULL,
        seconds REAL NOT NULL,
        ticked REAL,
        save TEXT NOT NULL,
        win_closed INTEGER NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL,
        checksum INTEGER NOT NULL
    )""",
    """CREATE TABLE ledger (
        id TEXT PRIMARY KEY,
        time REAL NOT NULL,
        kind TEXT NOT NULL,
        amount INTEGER NOT NULL,
        game TEXT,
        deal TEXT,
        checksum INTEGER NOT NULL
    )""",
    "CREATE INDEX ledger_by_time ON ledger (time, amount)",
    "CREATE INDEX ledger_by_game ON ledger (game, amount)",
    """CREATE TABLE notes (
        topic TEXT NOT NULL,
        key TEXT NOT NULL,
        updated REAL NOT NULL,
        value TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        PRIMARY KEY (key, topic)
    )""",
    "CREATE INDEX notes_by_topic ON notes (topic, updated)",
)
