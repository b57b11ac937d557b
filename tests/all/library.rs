use nhaudit::{Error, Game, Options, Receipt, Tournament};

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
    assert!(matches!(nhaudit::audit_frame(&["no-such-file"], &options), Err(Error::Input(_))));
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
