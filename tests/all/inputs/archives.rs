//! Archives and compressed logs, whole and damaged.

use std::io::{Cursor, Write};

use nhaudit::{Options, Verdict};

use super::{DEATH, MINIMUM, run_audit};
use crate::forms::{COMPRESSORS, gzip};
use crate::support::*;

fn tar(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, text) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        archive.append_data(&mut header, name, text.as_bytes()).unwrap();
    }
    archive.into_inner().unwrap()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The verdicts, and whether a problem was named.
fn audit_each(path: &str, options: &Options) -> (Vec<Verdict>, bool) {
    let mut verdicts = Vec::new();
    let coverage = nhaudit::audit_each(&[path], options, |game| {
        verdicts.push(game.verdict);
        std::ops::ControlFlow::Continue(())
    });
    (verdicts, !coverage.problems.is_empty())
}

/// Copies with one bit changed, at even steps from `first` to `last` bytes before the end.
fn flipped(bytes: &[u8], first: usize, last: usize) -> impl Iterator<Item = Vec<u8>> {
    (first..bytes.len() - last).step_by(bytes.len() / 40).map(|at| {
        let mut copy = bytes.to_vec();
        copy[at] ^= 1 << (at % 8);
        copy
    })
}

#[test]
fn an_archive_is_read_as_the_folder_would_be() {
    let (line, text) = (line_of(DEATH), dumplog(DEATH));
    let members = [
        ("server/xlogfile", &*line),
        ("server/dumplogs/1690444780.txt", &text),
        ("server/.snapshot/xlogfile", &*line),
        ("__MACOSX/server/dumplogs/._1690444780.txt", "\0\x05\x16\x07"),
    ];
    // BSD's tar pads what it writes to a pipe.
    let padded =
        COMPRESSORS.map(|(_, compress)| [compress(&tar(&members)), vec![0; 9000]].concat());
    for archive in [zip(&members), tar(&members)].into_iter().chain(padded) {
        let row = row(archive);
        assert_eq!(row["source"], "-/server/xlogfile");
        assert_eq!(row["dumplog"], "-/server/dumplogs/1690444780.txt");
    }
}

#[test]
fn joined_tars_keep_every_member_and_the_later_copy() {
    let forged = edited(&dumplog(MINIMUM), "12200 points", "12100 points");
    let first = tar(&[("a.txt", &forged)]);
    let second = tar(&[("b.txt", &dumplog(DEATH)), ("a.txt", &dumplog(MINIMUM))]);
    for joined in [[gzip(&first), gzip(&second)].concat(), [first, second].concat()] {
        assert_eq!(column(&audit_text(joined), "points"), "12200 9863");
    }
}

#[test]
fn a_pax_record_names_a_member() {
    let (mut archive, text) = (tar::Builder::new(Vec::new()), dumplog(DEATH));
    let records = [("comment", &b"a path=wrong"[..]), ("path", "Zoë/game.txt".as_bytes())];
    archive.append_pax_extensions(records).unwrap();
    let mut header = tar::Header::new_ustar();
    header.set_size(text.len() as u64);
    archive.append_data(&mut header, "short", text.as_bytes()).unwrap();
    assert_eq!(row(archive.into_inner().unwrap())["source"], "-/Zoë/game.txt");
}

#[test]
fn the_oldest_tars_pax_sizes_and_a_packed_hidden_folder_are_read() {
    let mut old = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_old();
    header.set_size(LINE.len() as u64);
    old.append_data(&mut header, "xlogfile", LINE.as_bytes()).unwrap();
    let mut pax = tar::Builder::new(Vec::new());
    pax.append_pax_extensions([("size", LINE.len().to_string().as_bytes())]).unwrap();
    let mut header = tar::Header::new_ustar();
    header.set_size(0);
    pax.append_data(&mut header, "xlogfile", LINE.as_bytes()).unwrap();
    let [old, pax] = [old, pax].map(|archive| archive.into_inner().unwrap());
    for archive in [old, pax, tar(&[(".nethack/xlogfile", LINE)])] {
        assert_eq!(outcome(&row(archive)), "consistent -");
    }
}

#[test]
fn a_tar_that_is_cut_between_members_is_refused() {
    let whole = tar(&[("us.xlog", LINE), ("eu.xlog", LINE)]);
    for cut in [whole[..1024].to_vec(), gzip(&whole[..1024])] {
        run_with(&["audit", "-"], cut).fails("it is cut off after us.xlog");
    }
}

#[test]
fn a_link_gives_its_log_or_an_error_that_names_it() {
    use tar::EntryType::{GNUSparse, Link, Symlink};
    let with_link = |kind, target: &str| {
        let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_entry_type(kind);
        header.set_size(0);
        header.as_gnu_mut().unwrap().set_real_size(0);
        archive.append_link(&mut header, "logs/xlogfile", target).unwrap();
        let joined = [tar(&[(".store/1", LINE)]), archive.into_inner().unwrap()].concat();
        run_with(&["audit", "-", "--format", "ndjson"], joined)
    };
    for run in [with_link(Link, ".store/1"), with_link(Symlink, "../.store/1")] {
        assert_eq!(column(&run.audited(), "source"), "-/logs/xlogfile");
    }
    for target in ["/var/games/xlogfile", "../../xlogfile", "xlogfile"] {
        with_link(Symlink, target).fails("logs/xlogfile: it is a link to something that");
    }
    with_link(GNUSparse, "none").fails("logs/xlogfile is stored as a sparse file");
}

#[test]
fn a_corrupt_archive_is_named_and_accuses_nobody() {
    let (scratch, text) = (Scratch::new(), dumplog(DEATH));
    let log = scratch.write("xlogfile", line_of(DEATH));
    let members = [("1690444780.txt", &*text)];
    // The bytes that are left alone hold names and times, which no checksum covers.
    for (whole, first, last) in [(gzip(&tar(&members)), 10, 0), (zip(&members), 50, 110)] {
        let cut = whole[..whole.len() - 4].to_vec();
        for damaged in flipped(&whole, first, last).chain([cut]) {
            let mut options = Options::default();
            options.dumplogs.push(scratch.write("dumplogs", damaged));
            assert_eq!(audit_each(&log, &options), (vec![Verdict::Consistent], true));
        }
    }
    let whole = tar(&members);
    run_audit(&[&scratch.write("cut.tar", &whole[..3000])])
        .fails("cut.tar: the archive is damaged");
}

#[test]
fn a_corrupt_log_accuses_nobody() {
    let (scratch, honest) = (Scratch::new(), line("name=p02") + LINE);
    // Stored, so that a changed digit is one changed byte, as the checksum alone can tell.
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(honest.as_bytes()).unwrap();
    let mut packed = encoder.finish().unwrap();
    let digit = packed.windows(10).position(|bytes| bytes == b"points=420").unwrap() + 7;
    packed[digit] = b'0';
    let piped = run_with(&["audit", "-", "--format", "ndjson"], packed);
    piped.fails("the gzip data is truncated or corrupt");
    assert_eq!(column(&piped.rows(), "verdict"), "unreadable consistent");
    assert_eq!(row(gzip(line("points=020").as_bytes()))["verdict"], "impossible");

    for damaged in flipped(&gzip(read(XLOGFILE).as_bytes()), 10, 0) {
        let (verdicts, failed) = audit_each(&scratch.write("log.gz", damaged), &Options::default());
        let accuses = |verdict| [Verdict::Suspicious, Verdict::Impossible].contains(verdict);
        assert!(failed && !verdicts.iter().any(accuses));
    }
}

#[test]
fn a_memory_limit_is_not_called_corruption() {
    // A zstd frame's header, with a window of 1 GiB.
    let zstd = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 1, 0, 0];
    // The dictionary's size in an xz block's header becomes 1 GiB, with a checksum to match.
    let mut xz = liblzma::encode_all(LINE.as_bytes(), 1).unwrap();
    xz[16] = 36;
    let mut checksum = flate2::Crc::new();
    checksum.update(&xz[12..20]);
    xz[20..24].copy_from_slice(&checksum.sum().to_le_bytes());
    for packed in [zstd, xz] {
        let run = run_with(&["audit", "-"], packed);
        run.fails("needs more memory than the limit");
        assert!(!run.stderr.contains("corrupt"));
    }
}
