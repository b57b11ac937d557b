//! What the fuzz targets do with their bytes.

use nhaudit::game::Ruleset;
use nhaudit::score::Rules;
use nhaudit::{Acknowledgements, Auditor, Claim, Options, Play, Ruling, Tournament};

/// An xlogfile, logfile or record file. A ruling also makes the game's receipt.
pub fn line(bytes: &[u8]) {
    let (text, options) = (String::from_utf8_lossy(bytes), Options::default());
    let auditor = Auditor::new(&options);
    for game in auditor.log(&text).into_iter().flatten().chain([auditor.line(&text)]) {
        Ruling::on(&game, Claim::Minimum);
    }
}

/// A dumplog alone, and paired with its first line.
pub fn dumplog(bytes: &[u8]) {
    let (text, options) = (String::from_utf8_lossy(bytes), Options::default());
    let (auditor, first) = (Auditor::new(&options), text.lines().next().unwrap_or_default());
    for game in [auditor.dumplog(&text), auditor.paired(first, &text)] {
        Ruling::on(&game, Claim::Minimum);
    }
}

/// A rules, acknowledgement or events file.
pub fn settings(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    drop(Tournament::from_toml(&text));
    drop(Acknowledgements::from_toml(&text));
    for ruleset in [Ruleset::V343, Ruleset::V50] {
        drop(Play::from_toml(&text, &Rules::new(ruleset), None));
    }
}
