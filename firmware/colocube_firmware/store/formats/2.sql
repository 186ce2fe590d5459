-- From format 1 to 2: guessed solves, which are not ranked, and a fourth cause of strikes.

ALTER TABLE runs ADD COLUMN wrong_press INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN guessed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tallies ADD COLUMN wrong_press INTEGER NOT NULL DEFAULT 0;

DROP INDEX ranking;
CREATE INDEX ranking ON runs (day, level, elapsed)
WHERE result = 'solved' AND NOT adjusted AND NOT removed AND NOT guessed;

DROP TRIGGER tally_run;
CREATE TRIGGER tally_run INSTEAD OF INSERT ON tally BEGIN
    INSERT INTO tallies
    SELECT level, result, CAST(elapsed / 60 AS INTEGER), NEW.sign, NEW.sign * elapsed, NEW.sign * played_cube,
        NEW.sign * wrong_judgement, NEW.sign * streak, NEW.sign * hints, NEW.sign * wrong_press
    FROM runs WHERE number = NEW.number AND result IS NOT NULL
    ON CONFLICT DO UPDATE SET
        runs = runs + excluded.runs,
        elapsed = elapsed + excluded.elapsed,
        played_cube = played_cube + excluded.played_cube,
        wrong_judgement = wrong_judgement + excluded.wrong_judgement,
        streak = streak + excluded.streak,
        hints = hints + excluded.hints,
        wrong_press = wrong_press + excluded.wrong_press;
END;
