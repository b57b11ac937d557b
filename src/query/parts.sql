CREATE VIEW findings AS
SELECT source, line, name, starttime, part.code, part.severity, part.message
FROM (SELECT *, regexp_extract(unnest(string_split(reasons, chr(10))), '^(\S+) (\S+): (.*)', ['severity', 'code', 'message']) AS part FROM games)
WHERE part.code <> '';

CREATE VIEW kills AS
SELECT source, line, name, starttime, part.species, TRY_CAST(part.count AS BIGINT) AS count
FROM (SELECT *, regexp_extract(unnest(string_split(vanquished, ',')), '^(.*)=(.+)', ['species', 'count']) AS part FROM games)
WHERE part.count <> '';

CREATE VIEW items AS
SELECT source, line, name, starttime, part.item, part.kind, TRY_CAST(part.count AS BIGINT) AS count, TRY_CAST(part.points AS BIGINT) AS points
FROM (SELECT *, regexp_extract(unnest(string_split(items, ',')), '^(\w+):(.*)=(.+)=(.+)', ['kind', 'item', 'count', 'points']) AS part FROM games)
WHERE part.kind <> '';

CREATE VIEW fields AS
SELECT source, line, name, starttime, trim(split_part(part, '=', 1)) AS key, trim(substr(part, strpos(part, '=') + 1), E' \t') AS value
FROM (
  -- A value can hold the separator, so a field ends only where another key begins.
  SELECT *, unnest(string_split(
    CASE WHEN contains(extra, chr(9)) THEN regexp_replace(extra, '\t([^\t=]*=)', chr(10) || '\1', 'g')
    ELSE regexp_replace(extra, ':([^:=]*=)', chr(10) || '\1', 'g') END,
    chr(10))) AS part
  FROM games)
WHERE contains(part, '=') AND key NOT IN ('{own_keys}');
