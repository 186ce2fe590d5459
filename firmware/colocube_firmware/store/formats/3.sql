-- From format 2 to 3: why a solve is not ranked, and a list of each day's solves.

-- Null in earlier runs, which keep the ranks that `adjusted` and `guessed` gave them.
ALTER TABLE runs ADD COLUMN unranked TEXT;

CREATE INDEX solves ON runs (day) WHERE result = 'solved';
