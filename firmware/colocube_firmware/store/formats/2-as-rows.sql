-- The modules and strikes of formats 1 and 2, seen as format 3 holds them. Each level had one module.

CREATE TEMP VIEW modules AS
SELECT number AS run, 0 AS place, iif(level IN ('lookup', 'signal'), level, 'uncolored') AS name,
    iif(result IN ('solved', 'forced'), result, 'unsolved') AS result, iif(result = 'solved', elapsed, 0) AS seconds
FROM runs;

CREATE TEMP VIEW causes (cause) AS VALUES ('played_cube'), ('wrong_judgement'), ('streak'), ('wrong_press');

CREATE TEMP VIEW strikes AS
SELECT number AS run, iif(level IN ('lookup', 'signal'), level, 'uncolored') AS module, cause,
    CASE cause WHEN 'played_cube' THEN played_cube WHEN 'wrong_judgement' THEN wrong_judgement
        WHEN 'streak' THEN streak ELSE wrong_press END AS count
FROM runs, causes WHERE count != 0;

CREATE TEMP VIEW module_tallies AS
SELECT name, modules.result, count(*) AS runs, total(seconds) AS seconds
FROM modules JOIN runs ON run = number WHERE runs.result IS NOT NULL GROUP BY name, modules.result;

CREATE TEMP VIEW strike_tallies AS
SELECT module, cause, sum(count) AS count
FROM strikes JOIN runs ON run = number WHERE result IS NOT NULL GROUP BY module, cause;
