//! A log that cannot be fetched is named, and never looks like a clean audit.

use super::mock::{Fault, Mock};
use super::{User, games};
use crate::support::*;

const ERROR_PAGE: &str = "<html><body><h1>Down for maintenance</h1></body></html>";

/// Audits a log that meets the fault each time beside a sound one, and counts its requests.
#[track_caller]
fn tries(fault: Fault, words: &str) -> usize {
    let (mock, user) = (Mock::new(), User::new());
    let (bad, good) = (mock.put("/bad", games('a', 30).0), mock.put("/good", LINE));
    let cached = user.names(&[&bad]);
    mock.requests();
    mock.fail("/bad", 9, fault);
    let run = user.audit(&[&bad, &good, "--timeout", "1"]);
    run.fails(&format!("{bad}: {words}"));
    assert_eq!(column(&run.rows(), "name"), "p01");
    assert_eq!(user.names(&[&bad, "--offline"]), cached);
    mock.paths().iter().filter(|path| *path == "/bad").count()
}

#[test]
fn a_server_error_is_tried_three_times() {
    assert_eq!(tries(Fault::Answer(502, "", ERROR_PAGE), "the server answered 502"), 3);
}

#[test]
fn a_cut_off_body_is_tried_three_times() {
    assert_eq!(tries(Fault::CutOff, "the download was cut off"), 3);
}

#[test]
fn a_silent_server_is_tried_three_times() {
    assert_eq!(tries(Fault::Silence, "the request timed out"), 3);
}

#[test]
fn a_stalled_body_is_tried_three_times() {
    assert_eq!(tries(Fault::Stall, "the request timed out"), 3);
}

#[test]
fn a_refusal_is_not_tried_again() {
    assert_eq!(tries(Fault::Answer(404, "", ERROR_PAGE), "the server answered 404"), 1);
    assert_eq!(tries(Fault::Answer(403, "", ERROR_PAGE), "the server answered 403"), 1);
}

#[test]
fn an_error_page_or_an_empty_answer_never_replaces_the_games() {
    tries(Fault::Answer(200, "", ERROR_PAGE), "the server sent something that is no");
    tries(Fault::Answer(200, "", ""), "the server sent an empty answer");
    tries(Fault::Unframed, "the download was cut off");
}

#[test]
fn a_long_retry_after_ends_the_requests_to_that_host() {
    for header in [
        "Retry-After: 3600\r\n",
        "Retry-After: Fri, 01 Jan 2100 00:00:00 GMT\r\n",
        "Retry-After: Fri Jan  1 00:00:00 2100\r\n",
    ] {
        let mock = Mock::new();
        mock.fail("/a", 1, Fault::Answer(429, header, ""));
        User::new()
            .audit(&[&mock.put("/a", LINE), &mock.put("/b", LINE)])
            .fails("asks for a pause");
        assert_eq!(mock.paths(), ["/a"]);
    }
}

#[test]
fn a_passing_fault_costs_nothing() {
    for fault in [Fault::Answer(503, "Retry-After: 1\r\n", ERROR_PAGE), Fault::CutOff] {
        let mock = Mock::new();
        mock.fail("/log", 1, fault);
        assert_eq!(User::new().names(&[&mock.put("/log", LINE)]), "p01");
    }
}

#[test]
fn a_log_that_has_shrunk_is_a_warning() {
    let (mock, user) = (Mock::new(), User::new());
    let url = mock.put("/log", line("name=p02") + LINE);
    assert_eq!(user.audit(&[&url, "-q"]).stderr, "");
    mock.put("/log", LINE);
    let warning = format!("warning: {url} is {} bytes shorter", LINE.len());
    assert!(user.audit(&[&url, "-q"]).stderr.starts_with(&warning));
}

#[test]
fn a_run_that_waits_for_a_server_can_be_cancelled() {
    let (mock, user, mut options) = (Mock::new(), User::new(), nhaudit::Options::default());
    options.network.cache = Some(user.0.path("cache").into());
    mock.fail("/log", 1, Fault::Answer(503, "Retry-After: 100\r\n", ""));
    let paths = [mock.put("/log", LINE)];
    std::thread::scope(|scope| {
        let run = scope.spawn(|| nhaudit::audit_games(&paths, &options, |_| true));
        while mock.requests().is_empty() && !run.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        options.progress.cancel();
        assert!(matches!(run.join().unwrap(), Err(nhaudit::Error::Cancelled)));
    });
    assert!(mock.requests().is_empty());
}
