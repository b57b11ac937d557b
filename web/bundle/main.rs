//! Puts the engine, the scripts, the styles and the examples into one page.
//!
//! Usage, from the repository's root: `bundle ENGINE.wasm PAGE.html`

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

const SHARED: &str = "src/report/html/templates";
const SERVER: &str = "fixtures/server";

/// Each example's button, and its game's player and start time.
const EXAMPLES: [(&str, &str, &str); 3] = [
    ("win", "Bo", "1779452145"),
    ("low", "pqr", "1677770021"),
    ("edited", "doctored-triple", "1795241601"),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, target] = &arguments[..] else { bail!("usage: bundle ENGINE.wasm PAGE.html") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).no_modules(true)?;
    let mut bound =
        bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let own = |name: &str| read(&format!("web/page/{name}"));
    let shared = |name: &str| read(&format!("{SHARED}/{name}"));
    let scripts = [
        shared("tables.js")?,
        shared("games.js")?,
        own("engine.js")?,
        own("game.js")?,
        own("check.js")?,
        own("calculator.js")?,
    ];
    let parts = [
        ("style", shared("receipt.css")? + &shared("style.css")? + &own("checker.css")?),
        ("worker", bound.js().to_owned() + &own("worker.js")?),
        ("examples", examples()?),
        ("script", scripts.concat()),
        ("wasm", packed(&bound.wasm_mut().emit_wasm())?),
    ];
    let mut page = own("index.html")?;
    for (name, part) in parts {
        let slot = format!("/*{name}*/");
        ensure!(page.contains(&slot), "index.html has no {slot}");
        ensure!(!part.contains("</s"), "the {name} would end its element early");
        page = page.replacen(&slot, &part, 1);
    }
    fs::write(target, page).context(target.clone())
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(path).context(path.to_owned())
}

/// Gzip, which browsers can undo by themselves, and then Base64.
fn packed(bytes: &[u8]) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

fn examples() -> Result<String> {
    let xlogfile = fs::read(format!("{SERVER}/xlogfile"))?;
    let (xlogfile, mut examples) = (String::from_utf8_lossy(&xlogfile), json!({}));
    for (button, player, start) in EXAMPLES {
        let line = xlogfile.lines().find(|line| line.contains(start)).context(start)?;
        let dumplog = read(&format!("{SERVER}/dumplogs/{player}/{start}.txt"))?;
        examples[button] = json!({ "dumplog": dumplog, "xlogfile": format!("{line}\n") });
    }
    Ok(examples.to_string().replace('<', "\\u003c"))
}
