-- From format 2 to 3: why a solve is not ranked, a list of each day's solves, and rows for modules and strikes.
-- The views of 2-as-rows.sql are in place.

-- Null in earlier runs, which keep the ranks that `adjusted` and `guessed` gave them.
ALTER TABLE runs ADD COLUMN unranked TEXT;
-- Null unless one was chosen for the team.
ALTER TABLE runs ADD COLUMN language TEXT;

CREATE INDEX solves ON runs (day) WHERE result = 'solved';
CREATE INDEX quick_failures ON runs (number) WHERE result = 'failed' AND elapsed < 60;

-- `result` is 'solved', 'forced', 'unsolved' or 'unreached'. Only a module that was 'solved' has `seconds`.
CREATE TABLE main.modules (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (run, place)
) WITHOUT ROWID;

CREATE TABLE main.strikes (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    module TEXT NOT NULL,
    cause TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (run, module, cause)
) WITHOUT ROWID;

CREATE TABLE main.module_tallies (
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    runs INTEGER NOT NULL,
    seconds REAL NOT NULL,
    PRIMARY KEY (name, result)
) WITHOUT ROWID;

CREATE TABLE main.strike_tallies (
    module TEXT NOT NULL,
    cause TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (module, cause)
) WITHOUT ROWID;

INSERT INTO main.modules SELECT * FROM temp.modules;
INSERT INTO main.strikes SELECT * FROM temp.strikes;
INSERT INTO main.module_tallies SELECT * FROM temp.module_tallies;
INSERT INTO main.strike_tallies SELECT * FROM temp.strike_tallies;

DROP VIEW temp.strike_tallies;
DROP VIEW temp.module_tallies;
DROP VIEW temp.strikes;
DROP VIEW temp.causes;
DROP VIEW temp.modules;

DROP TRIGGER tally_run;
CREATE TRIGGER tally_run INSTEAD OF INSERT ON tally
WHEN (SELECT result FROM runs WHERE number = NEW.number) IS NOT NULL BEGIN
    INSERT INTO tallies (level, result, minute, runs, elapsed, hints)
    SELECT level, result, CAST(elapsed / 60 AS INTEGER), NEW.sign, NEW.sign * elapsed, NEW.sign * hints
    FROM runs WHERE number = NEW.number
    ON CONFLICT DO UPDATE SET
        runs = runs + excluded.runs, elapsed = elapsed + excluded.elapsed, hints = hints + excluded.hints;

    INSERT INTO module_tallies SELECT name, result, NEW.sign, NEW.sign * seconds FROM modules WHERE run = NEW.number
    ON CONFLICT DO UPDATE SET runs = runs + excluded.runs, seconds = seconds + excluded.seconds;

    INSERT INTO strike_tallies SELECT module, cause, NEW.sign * count FROM strikes WHERE run = NEW.number
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
END;

ALTER TABLE runs DROP COLUMN played_cube;
ALTER TABLE runs DROP COLUMN wrong_judgement;
ALTER TABLE runs DROP COLUMN streak;
ALTER TABLE runs DROP COLUMN wrong_press;
ALTER TABLE tallies DROP COLUMN played_cube;
ALTER TABLE tallies DROP COLUMN wrong_judgement;
ALTER TABLE tallies DROP COLUMN streak;
ALTER TABLE tallies DROP COLUMN wrong_press;
