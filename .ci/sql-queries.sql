select 1 + 2 * 3, 7 / 2, 7 // 2, -7 // 2, -7 % 3, 7 % -3, 7.5 % 2, -(-3), +4, 1e5, 2.5e-1
select sum(1), count(1), avg(2), min(3), max('a'), sum(0.5), count(null), sum(null) from games
select role, sum(1), sum(2) * 3, count(*) - count(depth), -count(*) from games group by role
select count(distinct role) - count(distinct name), length(min(name)) - 100, count(*) * count(*) * count(*) * count(*) from games
select sum(points), sum(conduct), sum(achieve) - sum(conduct), sum(points > 1000), avg(conduct) from games
select sum(points), avg(points), min(points), count(*), count(points), string_agg(name, ','), array_agg(name) from games where false
select role, count(*) from games where points < -5 group by role
select sum(depth), max(gold), stddev(points), variance(hp), median(turns), quantile_cont(points, 0.9), quantile_disc(points, 0.5) from games
select role, round(stddev(hp), 2), median(maxlvl), sum(xplevel), sum(ceiling) from games group by 1
select corr(points, turns), covar_samp(hp, maxhp), covar_pop(gold, maxlvl) from games
select role, sum(points) filter (where hp > 0), count(*) filter (where depth > 40), count(distinct name) filter (where turns > 100), avg(1) filter (where false) from games group by role
select role, string_agg(distinct race, '+' order by race desc), array_agg(distinct align order by align) from games group by role
select name, first(points order by endtime, line), last(death order by endtime desc, line) from games group by name
select array_agg(depth order by depth desc, line) filter (where line < 9) from games
? select sum(distinct maxlvl), avg(distinct maxlvl) from games
select sum(9223372036854775807) from games
select sum(9223372036854775807) - sum(9223372036854775806), sum(points) / count(*), sum(points) // count(*), sum(points) % 7 from games
select 9223372036854775807 + line from games
select points * 9223372036854775807 from games
select points * points * points * points * points from games
select max(points::hugeint * 9223372036854775807) from games
select 2147483647 + 1
select abs(-9223372036854775807 - 1)
select line, abs(hp), abs(-2.5), sign(hp), abs(conduct) from games
select conduct - 4095 from games
select -conduct from games
select line, conduct - points, conduct * -1, conduct + 1, conduct::bigint - 4095, conduct > -1, conduct = 4095.0, flags < hp from games
select line, achieve & 256, achieve | 1, xor(achieve, 3), achieve >> 3, 1 << (line % 5), hp & 7 from games
select line, points // (line - 3) from games
select points % 0 from games
select line, case when line <> 3 then points // (line - 3) end, points / nullif(line - 3, 0) from games
select count(*) from games where line <> 3 and points // (line - 3) > 10
? select points / 0 from games
select count(*) from games where points / (line - 3) > 1000
select line, points * 1.1 > 110, 100 * 1.1 = 110, 0.1 + 0.2 = 0.3, (points * 1.5)::bigint, (points / 2)::bigint, 2.5::int from games
select line, round(points / 2), round(points / 8, 2), round(points, -2), round(2.675, 2), round(-0.5), round(points * 0.005, 2), round(hp) from games
select line, floor(hp / 2), ceil(hp / 2), trunc(hp / 2), floor(hp), ceiling(points / 1000) from games
select line, sqrt(points), ln(points + 1), log10(points + 1), log(points + 1), log(2, 8), pow(maxlvl, 2), power(2, -1), exp(1), pi(), cbrt(8), mod(hp, 3) from games
select pow(10, 20), pow(line, 20) > 1e30 from games
select line, points::decimal(18, 1), (points / 3)::decimal(12, 2), (points / 7)::numeric, points::double, points::text from games
select points::decimal(3, 1) from games
select points::smallint from games
select hp::ubigint from games
select line, try_cast(points as smallint), try_cast(name as int), try_cast('1.5' as int), ' 7 '::int, '0x10'::bigint, '1e2'::double from games
select name::int from games
select line, (hp > 0)::int, hp::boolean, (hp > 0)::text, (points / 4)::text from games
select starttime::double from games
select line, date_part('y', starttime), date_part('mon', starttime), date_part('s', starttime), extract(microseconds from starttime) from games
select line, 'pacifist' = any(string_to_array(conducts, ',')) from games
select a, b, name from games as g (a, b)
select count(*) from games where name > 5
select count(*) from games where version = 3.6
select count(*) from games where points > '1000' and '5' < maxlvl
select count(*) from games where points = 'many'
select greatest(name, 1) from games
select case when hp > 0 then starttime else 0 end from games
select length(points) from games
select name + 1 from games
select name + name from games
select sum(name) from games
select avg(name) from games
select count(*) from games where points like '1%'
select count(*) from games where name
select count(*) from games where hp and not deaths
select null = null, null <> 1, null and false, null or true, not null, null is null, null + 1, null || 'a', 1 in (null), null in (1), 1 not in (2, null), null::int
select count(*) from games where null = null
select count(*) from games where 1 = 1.0
select count(*) from games where 1 <> null
select line, (gold > 5) is true, (gold > 5) is not true, (gold > 5) is false, (gold > 5) is not false, gold is distinct from pets, gold is not distinct from null from games
select count(*) from games where not (gold > 100)
select count(*) from games where gold not between 10 and null
select count(*) from games where gold not between 10 and 1000 or depth between 1.5 and 3
select line, depth in (1, 2.0, 45), depth not in (1, 2), depth in (maxlvl, -1), role in ('Val', 'Wiz', null), conduct in (0, 4095), hp in (-1, 0) from games
select line, coalesce(gold, depth, -1), ifnull(gold, 0.5), nullif(hp, 0), greatest(gold, hp, 3), least(gold, hp), greatest(role, race), if(hp > 0, 'a', 'b') from games
select line, case role when 'Val' then 1 when 'Wiz' then 2.5 end, case when gold > 5 then null else null end, case gold when null then 1 else 0 end from games
select line, coalesce(conduct, -1), case when hp > 0 then conduct else hp end from games
select count(*) from games where starttime > 1690000000
select count(*) from games where starttime between 1 and 2
select count(*) from games where starttime in (1690000000)
select count(*) from games where endtime - starttime > 600
select count(*) from games where 1690000000 < starttime
select max(starttime) > 5 from games
select starttime + 5 from games
select count(*) from games where starttime = birthdate
select count(*) from games where starttime > 'soon'
select count(*) from games where '2023-06-01' <= starttime or starttime < '2020-11-01 03:00'
select count(*) from games where starttime between '2020-11-01T02:00:00+02:00' and '2020-11-01 12:00:00.5Z'
select count(*) from games where starttime >= date '2023-06-01' or endtime < timestamptz '2020-11-01 05:00:00+00' or endtime = '2020-11-02'::timestamp
select count(*) from games where starttime in ('2020-11-01T00:01:00Z', '2023-03-21T05:43:40Z')
select role from games group by role having max(endtime) > '2023-10-01T00:00:00Z'
select count(*) from games where endtime::date = '2020-11-01' or date(starttime) > date '2023-06-01'
select line, endtime - starttime > interval '1 hour', endtime > starttime + interval 1 day, endtime - interval '1 month' < '2023-01-01', extract(epoch from endtime - starttime), extract(epoch from endtime) from games
select line, extract(year from endtime) * 10000000, extract(month from endtime) * 100, extract(day from endtime), extract(dow from endtime), extract(doy from endtime), extract(week from endtime), extract(hour from endtime) * 3600, date_part('minute', endtime), extract(quarter from endtime), extract(isodow from endtime), year(endtime) from games
select line, endtime::text, endtime::date::text, strftime(endtime, '%Y-%m %d %H:%M'), endtime::date - starttime::date, (endtime::date + 1)::text from games
select extract(epoch from avg(endtime - starttime)) > 0, strftime(max(endtime), '%Y'), extract(epoch from max(endtime) - min(starttime)) from games
select line, upper(name), lower(death), length(death) - 100, reverse(name), name || '-' || line, concat(name, gold, 'x'), concat_ws('/', role, gold, race), name || gold from games
select line, left(name, 3), left(name, -2), left(name, -99), right(name, 3), right(name, 99), right(name, -2), left(name, gold), lpad(name, 6, '.'), rpad(name, 6, '.') from games
select line, substr(name, 2), substr(name, 2, 3), substring(name from 0 for 3), substr(name, line % 4), substr(name, 1, gold), substr(name, gold), substr(name, 99) from games
? select substr(name, -2) from games
select line, strpos(death, 'by'), position('.' in version), strpos("while", 'e'), strpos('héllo', 'l'), strpos(name, ''), strpos(death, name), strpos('ab', 'b') from games
select line, replace(death, ' ', '_'), replace(version, '.', '$0'), replace(name, '', 'x'), split_part(death, ' ', 2), split_part(death, ' ', -1), split_part(death, ' ', 0), starts_with(death, 'killed'), ends_with(death, 'ed') from games
select trim('  a  '), ltrim('  a '), rtrim(' a  '), trim(both 'x' from 'xxaxx'), trim(leading 'x' from 'xxaxx'), ltrim('xya', 'yx'), 'it''s', 'a''''b' || '\', length('é')
select line, death like 'killed by a _%', death not like '%.%', name ilike 'O%', "while" not like 'f%', death like 'quit', death ~ 'by an? ', name like '', death like '%''%' from games
select unnest(string_to_array(conducts, ',')), line from games where conducts <> ''
select c, count(*) from (select unnest(string_to_array(death, ' ')) c from games) group by c
select line, string_to_array(death, ' ')[1], array_length(string_to_array(death, ' ')) - 9 from games
SELECT G.NAME, "POINTS", Conductx FROM Games g WHERE g.Line < 4
SELECT Role AS R, COUNT(*) AS N FROM GAMES GROUP BY r HAVING n > 3 ORDER BY N DESC, ROLE LIMIT 4
WITH Wins AS (SELECT Name AS Who FROM GAMES) SELECT MAX(WHO) FROM WINS
select name, count(*) from games
select upper(name), count(*) from games group by role
select points + 1 from games group by role
select role from games group by role having points > 5
select role from games group by role order by points
select name from games where count(*) > 1
select sum(count(*)) from games
select name from games where rank() over (order by points) = 1
select count(*) from games having count(*) > 5
select 1 from games having count(*) < 5
select 1, 'a' from games where line < 3
select points // 100000 b, count(*), (points // 100000) + 1 from games group by points // 100000
select upper(role), max(points) - min(points), role || count(*) from games group by role
select role, race, count(*) from games group by all
select gold, count(*) from games group by gold
select 'all' k, count(*) from games group by 1
select lower(role) role, count(*) from games group by role
select role, sum(points) points from games group by role having sum(points) > 100000 and min(points) < 50
select role from games group by role order by count(*) desc, role limit 3
select role from games group by role order by sum(points) / count(*) limit 3
select -points points from games order by points limit 3
select -points points from games order by points + 0, 1 limit 3
select gold from games order by gold desc limit 5
select gold from games order by gold limit 5
select gold from games order by gold nulls first limit 5
select name, points from games order by 2 desc, 1 limit 5 offset 2
select name from games order by 3
select role, race from games order by all limit 4
select line from games order by line desc offset 3 rows fetch first 2 rows only
select count(*) from (select * from games limit 7 offset 3)
select line from games where version like '3.6%' limit 0
select distinct role, gold is null from games
select distinct role from games order by role desc limit 3
select distinct on (role) role, points from games order by role, points desc
select distinct count(*) from games group by name
select max(points), max(points), min(points) from games
select line, rank() over (order by gold desc), dense_rank() over (partition by role order by gold, hp desc), rank() over (order by gold nulls first) - 5000 from games
select line, row_number() over (partition by source order by line desc) - 10 from games
select max(n), count(distinct n) from (select row_number() over () n from games)
select line, sum(points) over (order by maxlvl), count(*) over (order by maxlvl), count(gold) over (order by maxlvl desc), avg(gold) over (order by maxlvl), min(gold) over (partition by role order by maxlvl), max(name) over (order by maxlvl) from games
select line, sum(1) over (), count(*) over (partition by role), avg(points) over (partition by role, race), points / sum(points) over (), median(hp) over (partition by gold), count(distinct race) over (partition by role) from games
select line, sum(points) over w, avg(points) over w, max(hp) over w from games window w as (partition by source order by line rows between 2 preceding and current row)
select line, sum(gold) over (order by source, line rows unbounded preceding), count(*) over (order by source, line rows between 1 following and 2 following), sum(hp) over (order by source, line rows between unbounded preceding and 1 preceding), min(hp) over (partition by role order by line, source rows between current row and unbounded following) from games
select line, sum(points) over (order by maxlvl range between unbounded preceding and unbounded following), sum(points) over (order by maxlvl range between current row and current row) from games
? select line, sum(points) over (order by maxlvl range between 1 preceding and current row) from games
select line, lag(points) over w, lead(name, 2) over w, lag(gold, 1, -1) over w, first_value(gold) over w, last_value(gold) over w, points - lag(points) over w from games window w as (partition by role order by source, line)
select line, last_value(points) over (partition by role order by source, line rows between unbounded preceding and unbounded following), last_value(maxlvl) over (order by maxlvl) from games
select role, count(*), rank() over (order by count(*) desc), sum(count(*)) over (), 100 * count(*) / sum(count(*)) over () from games group by role
select role, points from games qualify row_number() over (partition by role order by points desc) = 1
select role, rank() over (partition by role order by points desc) r from games qualify r <= 2 and hp > 0
? select line, ntile(4) over (order by source, line) from games
select rank() over (order by points) from games where false
select count(*), count(f.code), count(g.name) from games g full join findings f on g.source = f.source and g.line = f.line
select count(*), count(g.name) from games g right join kills k on g.name = k.name and g.points > 1000000
select g.line, k.species from games g left join kills k on k.line = g.line and k.source = g.source and k.count > 100
select g.line, k.count from games g left join kills k on k.line = g.line and k.species = 'newt' and g.hp > 0
select a.line, b.line, b.points - a.points from games a join games b on a.name = b.name and a.endtime < b.endtime where a.line < 30
select count(*) from games a join games b on a.gold = b.gold
select count(*) from games a join games b on a.flags = b.deaths
select count(*) from (select * from games where line < 20) a join (select * from games where line < 9) b on a.role = b.role or a.hp > b.hp
select count(*) from games g, kills k where g.line = k.line and g.source = k.source and k.count > 3
select count(*) from (select distinct role from games) cross join (select distinct race from games)
select * from (select line, hp from games where line < 4) a full join (select line, turns from games where line between 3 and 5) b using (line)
select * from (select role, count(*) n from games group by 1) a natural join (select role, max(hp) m from games group by 1) b
select g.name, k.name, i.code from games g join kills k using (source, line) join findings i on i.source = g.source where k.species = 'newt'
select name from games g join kills k on g.line = k.line
select count(*) from games g join kills k on g.line = k.name
select count(*), count(e.line) from games g left join (select line from games where false) e on e.line = g.line
select b.role, sum(a.points) from games a join games b on a.line = b.line + 1 group by b.role
select count(*) from games where gold not in (select gold from games where hp > 0)
select count(*) from games where gold not in (select gold from games where false)
select line, points in (select max(points) from games group by role) from games where line < 99
select count(*) from games where starttime in (select line from games)
select line, points - (select min(points) from games), (select 1 where false) from games
select (select points from games) from games
select role from games group by role having count(*) > (select count(*) / 13 from games)
select count(*) from games where exists (select 1 from kills) and not exists (select 1 from kills where false)
? select count(*) from games g where points = (select max(points) from games h where h.role = g.role)
? select count(*) from games where name in (select name from kills where count > maxlvl)
? select count(*) from games where points > all (select points from games where hp < 0)
? select count(*) from games where points > any (select points from games where hp < 0)
with games as (select 1 x), b (y) as (select x + 1 from games) select * from games, b
select * from (with a as (select max(hp) m from games) select m from a)
select role from games union select race from games
select role from games union all select race from games order by 1 desc limit 20
select count(*) n from games union all select -1 union all select 2.5
select conduct from games union select hp from games
select role, race from games union select race, role from games
select gold from games intersect select pets from games
select gold from games except select pets from games
(select points from games order by points limit 2) union all (select points from games order by points desc limit 2)
select starttime from games union select points from games
? select role from games except all select role from games where hp > 0
? select role, race, count(*) from games group by rollup (role, race)
select * from (values (1, 'a'), (2.5, null)) t (n, s)
select * exclude (NAME, starttime) replace (count * 2 as count) from kills
select columns('^max') from games
? select count(*) from games tablesample 0 rows
select count(*) from findings f join games g using (source, line) where g.verdict = 'impossible'
select role, sum(points) s from games group by role order by s desc, role limit 3
select role, rank() over (order by sum(points) desc, role), sum(sum(points)) over (order by role), max(sum(points)) over (order by role), lag(sum(points)) over (order by role), dense_rank() over (order by sum(deaths)) from games group by role
select distinct sum(deaths), sum(deaths) in (1, 2), coalesce(sum(gold), 0), greatest(sum(gold), 5), round(sum(points), -2), sum(points)::text, abs(sum(hp)), sum(hp) between 1 and 9.5 from games group by name
select min(s), max(s), avg(s), median(s), stddev(s), sum(s), count(distinct s), quantile_cont(s, 0.5), floor(min(s)) from (select sum(points) s from games group by role)
select s, count(*), array_agg(s), first(s) from (select sum(deaths) s from games group by name) group by s
select role, avg(points) filter (where false), max(name) filter (where hp > 0), count(*) filter (where gold > 0), string_agg(line, '-' order by source, line desc) filter (where line < 20), bool from (select *, hp > 0 bool from games) group by role, bool
select line, count(*) filter (where hp > 0) over (partition by role), sum(hp) filter (where hp > 0) over (order by maxlvl), stddev(hp) over (partition by role order by maxlvl), string_agg(race, '' order by race) over (partition by name), max(hp > 0) over (order by maxlvl), strftime(min(endtime) over (order by maxlvl), '%Y %j') from games
select line, c from games cross join unnest(string_to_array(death, ' ')) as u (c) where line < 9
select count(*) from games where role = any (['Val', 'Wiz']) or points = any (select max(points) from games)
? select count(*) from games where achieve >> 8 & 1 = 1
? select 2 ^ 3 * 2
? select points / 1_000 from games
? select count(*) from games where gold is distinct from 0 and hp
select count(*) from games where (achieve >> 8) & 1 = 1 and achieve & 256 > 0
select (points / 3)::decimal(12, 2) || '%', round(100.0 * hp / maxhp, 1), 100.0 * 3 || '' from games where maxhp > 0
select null, count(*) from games group by 1
select distinct null from games
select * from (select null a) x join (select null b) y on a = b
select nullif(1, 1), coalesce(null, null), greatest(null, 1), upper(null), round(null), -null, abs(null), case when null then 1 else 2 end, null between 1 and 2, null like 'a'
select line, sum(points) over (order by source, line rows between 0 preceding and 0 following), count(*) over (order by null) from games
select max(name), min(death), max(hp > 0), count(distinct starttime), count(distinct multiplier) from games
? select count(*) from games where (role, race) = ('Val', 'Hum') and false or true is unknown
select name, count(*) from games group by name having count(*) between 2 and 3 and name like '%a%' order by 2 desc, 1 limit 5
select g.role, count(k.species), count(distinct g.line) from games g left join kills k on g.source = k.source and g.line = k.line and k.count > 10 group by 1
select line, lpad(name, (gold % 20)::int, '.'), rpad("while", 3, 'x'), right(name, gold), right("while", 0), trim(death, 'kd') from games
select x, [1, 2.5], array_contains(['Val', 'Wiz'], x) from unnest(['Val', 'Sam']) as t (x)
select line, extract(millisecond from endtime), array_contains([1, 2], maxlvl) from games
select role, count(*) n from games group by role order by n desc, role limit 3 offset 1
select distinct role from games order by role limit 2 offset 99
select name from games where name in (select name from games order by points desc limit 3) group by name
select line, sum(points) over (partition by source order by line) - points, avg(turns) over (order by source, line rows between 1 preceding and 1 following) from games
select role, count(*) * 1.0 / (select count(*) from games), round(avg(case when ending = 'ascended' then 1 else 0 end) * 100, 1) from games group by role
select sum(points * 0.1), sum(0.1) = 73.6, avg(points * 1.5), max(points / 7), sum(hp / 3), min(-points), sum(-1), sum(conduct - hp), count(*) - count(distinct role) * 1000 from games
select length(name) - length(death), strpos(death, 'z') - 1, count(*) over () - 10000, extract(month from endtime) - 13, extract(hour from endtime) * 1000000000000 from games
select count(*) from games where points between -1e3 and 1.5E+4 and turns > .5 and hp <> 5.
select count(*) from games where points < 99999999999999999999 and conduct > -99999999999 and hp > -9223372036854775808
select count(*) from games where conduct in (-1, 4095) or points in (1e2, 87) or hp not in (0, 99999999999999999999)
select count(*) from games where endtime > starttime and endtime::date > starttime and starttime::date <= '2020-11-01' and starttime < timestamp '2020-11-01T06:00:00'
select count(*) from games where starttime >= '2020-11-01T00:01:00.000Z' and endtime < '2023-6-1' and endtime <> '1960-01-01'
select count(*) from games where starttime > 1.5e9
select count(*) from games where coalesce(starttime, 0) > 0
select count(*) from games where case when hp > 0 then starttime else endtime end > '2021-01-01' and greatest(starttime, '2020-11-01 03:00:00') < endtime
select count(*) from games where starttime like '2020%'
select count(*) from games where birthdate > '2020-11-01'
select count(*) from games where deathdate >= date '2020-11-01'
select sum(starttime) from games
select a.role, b.role from (select distinct role from games) a left join (select distinct role from games where role < 'M') b on a.role = b.role where b.role is null
select count(*) from games a left join kills k on false
select count(*) from games a join kills k on true and a.line = 1
select count(*) from games a join kills k on (a.line = k.line) and (a.source = k.source) left join findings f using (code)
select count(*), sum(n) from (select count(*) n from games where false)
select x, x + 1 from (select 1 x union all select null) order by x desc limit 1
select count(*) from (select 1 from games group by role, role, 1)
select max(points) from games group by role order by 1 limit 2
select role from games group by role order by max(points) - min(points) desc limit 1
select ending, count(*) from games group by ending having ending is not null and count(distinct role) > 1 order by ending
select case when points > 1000 then 'big' else 'small' end size, count(*) from games group by size
select case when points > 1000 then 'big' else 'small' end, count(*) from games group by case when POINTS > 1000 then 'big' else 'small' end
select g.role, count(*) from games g group by role order by g.role limit 2
select "role" "A b", count(*) "c""d" from games group by "A b" order by "c""d", 1 limit 2
select string_agg(distinct role, ',' order by role), count(distinct role || race), median(gold), quantile_disc(gold, 0.25), quantile_cont(points, 1) from games
select role, corr(gold, points) is null, covar_samp(gold, points), stddev(gold), variance(gold), median(gold) from games group by role
select 1 where 1 = 0
select 0.3 % 0.1, -0.7 % 0.2, 7.25 % 2
select 'a' < 'B', 'a' = 'A', '10' < '9', true > false, 1 = true, '1' = 1, 'x' || null, 10 - 2 - 3, 2 * 3 % 4, 8 / 2 / 2, not true = false, -2 * -3, - 2 + 3
select round(1234.5678, -2), round(-1250, -2), round(0.285, 2), round(1e300, 5), round(5 / 2), ceil(-0.5), floor(-7 / 2), sign(-0.5), 1e18::bigint
select 1e19::bigint
select line, (points + 0.5)::bigint, (coalesce(gold, 0) * 0.5)::int, (case when hp > 0 then 0.5 else 2.5 end)::int, round(avg(points) over (partition by role))::bigint from games
select sum(points * 1.1) = sum(points) * 1.1, max(line * 0.5)::int from games where line < 6
select count(*) from games where multiplier = 1.5 or multiplier::int = 2
select h::int, h || '', h = 0.5, h in (0.5, 1), sum(h) over () from (select line * 0.5 h from games where line < 9) join (select 1.50 k) on h < k
select distinct round(maxlvl * 0.1, 1) d, 1.5, 1e300 * 1.5, 1234567.345 * 1000 from games order by d desc limit 4
