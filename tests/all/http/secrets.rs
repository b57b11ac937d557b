//! A URL's user, password and query values reach its server, and nothing else.

use std::path::Path;

use super::User;
use super::mock::{Fault, Mock};
use crate::support::*;

/// `annuser:s3cret/+`, in base64.
const LOGIN: &str = "Basic YW5udXNlcjpzM2NyZXQvKw==";

fn with_login(url: &str) -> String {
    url.replace("//", "//annuser:s3cret%2F%2B@")
}

#[track_caller]
fn assert_clean(text: &str) {
    let leaked = ["annuser", "s3cret", "t0ken"].into_iter().find(|secret| text.contains(secret));
    assert_eq!(leaked, None, "{text}");
}

fn assert_private(path: &Path) {
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o77, 0);
    assert_clean(&path.to_string_lossy());
    match path.read_dir() {
        Ok(folder) => folder.for_each(|entry| assert_private(&entry.unwrap().path())),
        Err(_) => assert_clean(&std::fs::read_to_string(path).unwrap()),
    }
}

#[test]
fn no_output_holds_a_secret() {
    let (mock, user, game) = (Mock::new(), User::new(), "Oriel/1690444780");
    let log = [&line_of(game), &*win("name=winner"), &line("points=1"), &LINE[..99]].concat();
    let url = with_login(&mock.put("/log?key=t0ken", log));
    mock.put("/d/Oriel?key=t0ken", dumplog(game));
    mock.fail("/d/winner?key=t0ken", 99, Fault::Answer(403, "", ""));
    let [template, gone, folder, saved] = ["/d/%n", "/gone", "/%s/%n", "/a.parquet"]
        .map(|path| with_login(&mock.url(path)) + "?key=t0ken");
    let server = format!(
        "[[server]]\nname = 'us'\nxlogfile = '{url}'\ndumplogs = ['{template}']\ndumplog_url = '{template}'"
    );
    let servers = user.0.write("servers.toml", &server);
    let mistyped = user.0.write("mistyped.toml", server.replace("['", "'").replace("']", "'"));
    let (report, other_scheme) = (user.0.path("report.html"), gone.replace("http", "htp"));
    for args in [
        &["audit", "--servers", &servers, "-o", &report][..],
        &["audit", &url, "--dumplogs", &template, "--format", "csv"],
        &["audit", &url, &gone, &saved, &other_scheme, "--dumplogs", &folder],
        &["audit", "--servers", &mistyped],
        &["audit", &url, "--rules", &gone],
        &["standings", &url],
        &["review", &url, "--dumplogs", &template],
        &["explain", &url, "--dumplogs", &template, "--game", "Oriel"],
        &["diff", &url, &gone],
        &["diff", &saved, &url],
    ] {
        let run = user.run(args);
        let printed = run.stdout + &run.stderr;
        assert_clean(&printed);
        assert!(printed.contains("REDACTED"), "{args:?}: {printed}");
    }
    assert_clean(&read(&report));
    assert!(read(&report).contains("/d/p01?key=REDACTED"));
    assert_private(Path::new(&user.0.path("cache")));
    assert!(mock.requests().iter().all(|request| request.headers["authorization"] == LOGIN));
}

#[test]
fn logs_that_differ_only_in_their_secrets_stay_apart() {
    let (mock, user) = (Mock::new(), User::new());
    let urls =
        ["a", "b"].map(|name| mock.put(&format!("/log?of={name}"), line(&format!("name={name}"))));
    for flag in ["-q", "--offline"] {
        let rows = user.audit(&[&urls[0], &urls[1], flag]).audited();
        let shown = mock.url("/log?of=REDACTED");
        assert_eq!(column(&rows, "name"), "a b");
        assert_eq!(column(&rows, "source"), format!("{shown}#1 {shown}#2"));
    }
}

#[test]
fn a_password_follows_a_redirect_only_to_its_own_server() {
    let (own, other) = (Mock::new(), Mock::new());
    for (mock, login) in [(&own, Some(LOGIN)), (&other, None)] {
        let location = format!("Location: {}\r\n", mock.put("/log", LINE));
        own.fail("/moved", 1, Fault::Answer(302, location.leak(), ""));
        assert_eq!(User::new().names(&[&with_login(&own.url("/moved"))]), "p01");
        let last = mock.requests().pop().unwrap();
        assert_eq!(last.headers.get("authorization").map(String::as_str), login);
    }
}
