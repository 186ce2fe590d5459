-- Format 1. A new file is made in this format, and each later script takes it one format on.

CREATE TABLE runs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    started_at REAL NOT NULL,
    day INTEGER NOT NULL,
    level TEXT NOT NULL,
    rules TEXT NOT NULL,
    seed INTEGER NOT NULL,
    deal TEXT NOT NULL,
    result TEXT,
    closed INTEGER NOT NULL,
    elapsed REAL NOT NULL,
    remaining INTEGER NOT NULL,
    strikes INTEGER NOT NULL,
    played_cube INTEGER NOT NULL,
    wrong_judgement INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    adjusted INTEGER NOT NULL,
    team TEXT,
    removed INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX ranking ON runs (day, level, elapsed) WHERE result = 'solved' AND NOT adjusted AND NOT removed;

CREATE TABLE commands (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    elapsed REAL NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE events (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;

CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Running totals of the finished runs, so that the charts cost the same for any number of them.
CREATE TABLE tallies (
    level TEXT NOT NULL,
    result TEXT NOT NULL,
    minute INTEGER NOT NULL,
    runs INTEGER NOT NULL,
    elapsed REAL NOT NULL,
    played_cube INTEGER NOT NULL,
    wrong_judgement INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    PRIMARY KEY (level, result, minute)
) WITHOUT ROWID;

-- Inserting (sign, number) here adds that run to the tallies, or takes it out.
CREATE VIEW tally (sign, number) AS SELECT 0, 0 WHERE 0;

CREATE TRIGGER tally_run INSTEAD OF INSERT ON tally BEGIN
    INSERT INTO tallies
    SELECT level, result, CAST(elapsed / 60 AS INTEGER), NEW.sign, NEW.sign * elapsed, NEW.sign * played_cube,
        NEW.sign * wrong_judgement, NEW.sign * streak, NEW.sign * hints
    FROM runs WHERE number = NEW.number AND result IS NOT NULL
    ON CONFLICT DO UPDATE SET
        runs = runs + excluded.runs,
        elapsed = elapsed + excluded.elapsed,
        played_cube = played_cube + excluded.played_cube,
        wrong_judgement = wrong_judgement + excluded.wrong_judgement,
        streak = streak + excluded.streak,
        hints = hints + excluded.hints;
END;

CREATE TRIGGER run_added AFTER INSERT ON runs BEGIN INSERT INTO tally VALUES (1, NEW.number); END;
CREATE TRIGGER run_changing BEFORE UPDATE ON runs BEGIN INSERT INTO tally VALUES (-1, OLD.number); END;
CREATE TRIGGER run_changed AFTER UPDATE ON runs BEGIN INSERT INTO tally VALUES (1, NEW.number); END;
CREATE TRIGGER run_leaving BEFORE DELETE ON runs BEGIN INSERT INTO tally VALUES (-1, OLD.number); END;
