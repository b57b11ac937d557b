//! The line parser, the dumplog parser, the engine and the whole audit, on generated games.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use nhaudit::game::{Ending, Ruleset};
use nhaudit::score::{Kill, Rules, Species, Tally};
use nhaudit::{Options, parse};

/// An honest death that the engine scored, as NetHack 3.6 would log it.
struct Played {
    start: i64,
    line: String,
    dumplog: String,
}

fn play(number: i64) -> Played {
    let rules = Rules::new(Ruleset::V36);
    let (depth, gold, turns) = (1 + number % 10, number * 37 % 5000, 100 + number * 53 % 9000);
    let (name, start) = (format!("player{}", number * 7919 % 50_000), 1_700_000_000 + number);
    let mut tally = Tally::new(Ending::Died, depth);
    let (mut vanquished, mut deaths) = (String::new(), 0);
    for (species, count) in Species::all(&Rules::new(Ruleset::V36)).iter().take(10).zip(2..) {
        tally.in_play += count * Kill::new(species, species.level_at(1, 1)).points(&rules);
        vanquished += &format!("{count:3} {}s\n", species.name());
        deaths += count;
    }
    tally.gold = gold;
    let points = tally.score(&rules).points;
    let line = format!(
        "version=3.6.7\tpoints={points}\tdeathdnum=0\tdeathlev={depth}\tmaxlvl={depth}\thp=0\tmaxhp=40\t\
         deaths=1\tdeathdate=20231114\tbirthdate=20231114\tuid=5\trole=Val\trace=Hum\tgender=Fem\t\
         align=Law\tname={name}\tdeath=killed by a jackal\tconduct=0xf80\tturns={turns}\tachieve=0x0\t\
         realtime=500\tstarttime={start}\tendtime={}\tgender0=Fem\talign0=Law\tflags=0x4\n",
        start + 600
    );
    let dumplog = format!(
        "Unix NetHack Version 3.6.7 - last build Feb 15 2023.\n\n{name}, lawful female human Valkyrie\n\n\
         {map}\nLatest messages:\n{messages}\nInventory:\n Coins\n  $ - {gold} gold pieces\n Weapons\n{items}\n\
         Vanquished creatures:\n{vanquished}{deaths} creatures vanquished.\n\n\
         The Dungeons of Doom: levels 1 to {depth}\n{levels}\nFarvel {name} the Valkyrie...\n\n\
         You died in The Dungeons of Doom on dungeon level {depth} with {points} points,\n\
         and {gold} pieces of gold, after {turns} moves.\n\
         You were level 8 with a maximum of 40 hit points when you died.\n",
        map = format!("{:>70}\n", "|......|").repeat(21),
        messages = " The jackal bites!\n".repeat(50),
        items = "  a - a blessed +1 long sword (weapon in hand)\n".repeat(25),
        levels = (1..=depth).map(|level| format!("   Level {level}:\n")).collect::<String>(),
    );
    Played { start, line, dumplog }
}

fn parts(criterion: &mut Criterion) {
    let game = play(7);
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Bytes(game.line.len() as u64));
    group.bench_function("line", |bencher| bencher.iter(|| parse::line(black_box(&game.line))));
    group.throughput(Throughput::Bytes(game.dumplog.len() as u64));
    group.bench_function("dumplog", |bencher| {
        bencher.iter(|| parse::dumplog(black_box(&game.dumplog)))
    });
    group.finish();

    let (tally, rules) = (Tally::new(Ending::Ascended, 47), Rules::new(Ruleset::V36));
    criterion.bench_function("engine", |bencher| {
        bencher.iter(|| black_box(&tally).score(black_box(&rules)))
    });
}

/// Audits a log of honest games, and makes sure that the timing is of real work.
fn audit(log: &Path, options: &Options) {
    let paired = !options.dumplogs.is_empty();
    let odd = nhaudit::audit_games(&[log], options, |game| {
        game.verdict.is_flagged() || game.dumplog().is_some() != paired
    });
    assert!(odd.expect("the log is readable").is_empty());
}

fn whole(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut group = criterion.benchmark_group("audit");
    group.sample_size(10);
    for (name, count, with_dumplogs) in
        [("lines", 1000, false), ("lines", 100_000, false), ("paired", 2000, true)]
    {
        let (log, mut lines, mut options) =
            (folder.path().join(format!("{name}{count}")), String::new(), Options::default());
        for game in (0..count).map(play) {
            lines += &game.line;
            if with_dumplogs {
                fs::write(folder.path().join(format!("{}.txt", game.start)), game.dumplog)
                    .expect("room on disk");
            }
        }
        fs::write(&log, lines).expect("room on disk");
        options.dumplogs.extend(with_dumplogs.then(|| folder.path().display().to_string()));
        group.throughput(Throughput::Elements(count.cast_unsigned()));
        group.bench_function(BenchmarkId::new(name, count), |bencher| {
            bencher.iter(|| audit(&log, &options))
        });
    }
    group.finish();
}

criterion_group!(benches, parts, whole);
criterion_main!(benches);
