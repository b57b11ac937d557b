use nhaudit::{Choice, Error, Game, Options, Order, Receipt, Tournament, Value};

use crate::support::*;

#[test]
fn one_call_goes_from_paths_to_a_frame() {
    let mut options = Options::default();
    options.dumplogs.push("fixtures/server/dumplogs".into());
    options.tournament = Tournament::preset("tnnt").unwrap();
    let frame = nhaudit::audit_frame(&[XLOGFILE], &options).unwrap();
    assert_eq!((frame.height(), frame.column("dumplog").unwrap().null_count()), (33, 0));
    let types = ["points", "conduct", "multiplier", "name", "starttime"]
        .map(|name| frame.column(name).unwrap().dtype().to_string());
    assert_eq!(types, ["i64", "u64", "f64", "str", "datetime[ms, UTC]"]);
}

#[test]
fn a_failed_input_costs_the_others_no_rows() {
    let (paths, options) = (["no-such-file", SERVER], Options::default());
    let partial = |error: Error| match error {
        Error::Input(partial) if partial.to_string().starts_with("no-such-file: ") => partial,
        other => panic!("{other}"),
    };
    assert_eq!(partial(nhaudit::audit_frame(&paths, &options).unwrap_err()).frame.height(), 33);
    assert_eq!(
        partial(nhaudit::audit_games(&paths, &options, |_| true).unwrap_err()).games.len(),
        33
    );
    let mut batches: Vec<_> = nhaudit::audit_batches(&paths, &options).unwrap().collect();
    partial(batches.pop().unwrap().unwrap_err());
    assert_eq!(batches.into_iter().map(|batch| batch.unwrap().height()).sum::<usize>(), 33);
    let ranking = |paths: &[&str]| nhaudit::lowscore(paths, &options, Order::Points, None);
    assert_eq!(partial(ranking(&paths).unwrap_err()).frame, ranking(&[SERVER]).unwrap().frame);
}

#[test]
fn a_cancelled_run_is_no_result() {
    let options = Options::default();
    options.progress.cancel();
    for path in [SERVER, "fixtures/saved/format-1.parquet"] {
        assert!(matches!(nhaudit::audit_frame(&[path], &options), Err(Error::Cancelled)), "{path}");
    }
}

#[test]
fn one_game_is_found_or_the_candidates_are_named() {
    let (options, mut choice) = (Options::default(), Choice::default());
    let found = nhaudit::find_game(&[SERVER], &options, &choice);
    assert!(matches!(found, Err(Error::NoSingleGame { candidates, .. }) if candidates.len() > 1));
    choice.game = Some("pqr:1677770021".into());
    let game = nhaudit::find_game(&[SERVER], &options, &choice).unwrap();
    assert_eq!(game.column("name"), Some(Value::Text("pqr".into())));
    assert!(Game::column_names().all(|name| game.column(name).is_some()));
    assert_eq!(game.column("no-such-column"), None);
}

#[test]
fn games_and_receipts_survive_serde() {
    let games = nhaudit::audit_games(&[SERVER], &Options::default(), |_| true).unwrap();
    assert_eq!(
        serde_json::from_str::<Vec<Game>>(&serde_json::to_string(&games).unwrap()).unwrap(),
        games
    );
    let receipts: Vec<Receipt> = games.iter().map(Receipt::of).collect();
    assert_eq!(
        serde_json::from_str::<Vec<Receipt>>(&serde_json::to_string(&receipts).unwrap()).unwrap(),
        receipts
    );
}
