//! Logs write their bits as `0x100`, which DuckDB would read as `0 AS x100`.

use anyhow::{Context, Result};

/// The query with its hexadecimal numbers in decimal, and its strings and comments as they were.
pub(super) fn in_decimal(mut sql: &str) -> Result<String> {
    let mut written = String::new();
    while !sql.is_empty() {
        // What is never closed runs to the end, and DuckDB says so.
        let (token, rest) = sql.split_at(token_length(sql).unwrap_or(sql.len()));
        match token.strip_prefix("0x").or(token.strip_prefix("0X")) {
            Some(digits) => {
                let number = u64::from_str_radix(&digits.replace('_', ""), 16).ok();
                let fault =
                    || format!("in the query: `{token}` is no hexadecimal number of 64 bits");
                written += &number.with_context(fault)?.to_string();
            }
            None => written += token,
        }
        sql = rest;
    }
    Ok(written)
}

fn token_length(sql: &str) -> Option<usize> {
    let through = |start: usize, end: &str| Some(start + sql[start..].find(end)? + end.len());
    let in_name = |letter: char| letter.is_alphanumeric() || letter == '_' || !letter.is_ascii();
    match sql.as_bytes() {
        [b'\'' | b'"', ..] => through(1, &sql[..1]),
        [b'-', b'-', ..] => sql.find(['\n', '\r']),
        [b'/', b'*', ..] => closed_at(sql, |rest, depth| match rest {
            [b'/', b'*', ..] => (2, depth + 1),
            [b'*', b'/', ..] => (2, depth - 1),
            _ => (1, depth),
        }),
        [b'e' | b'E', b'\'', ..] => closed_at(sql, |rest, depth| match rest {
            _ if depth == 0 => (2, 1),
            [b'\\', ..] | [b'\'', b'\'', ..] => (2, 1),
            [b'\'', ..] => (1, 0),
            _ => (1, 1),
        }),
        [b'$', ..] => match sql[1..].trim_start_matches(in_name).strip_prefix('$') {
            Some(rest) => through(sql.len() - rest.len(), &sql[..sql.len() - rest.len()]),
            None => Some(1),
        },
        _ => sql.find(|letter| !in_name(letter) && !".$".contains(letter)).map(|end| end.max(1)),
    }
}

/// Where the depth is back at zero. `step` gives the bytes to pass, and the depth after them.
fn closed_at(sql: &str, step: impl Fn(&[u8], u32) -> (usize, u32)) -> Option<usize> {
    let (mut at, mut depth) = step(sql.as_bytes(), 0);
    while depth > 0 {
        let length;
        (length, depth) = step(sql.as_bytes().get(at..)?, depth);
        at += length;
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::in_decimal;

    #[test]
    fn only_numbers_are_rewritten() {
        for kept in [
            "'0x1' 'it''s 0x1'",
            "\"0x1\"",
            r"e'\' '' 0x1'",
            "$$ ' 0x1 $$ $é$ $$ 0x1 $é$",
            "-- ' 0x1\n",
            "/* /* ' */ 0x1 */",
            "a0x1 é0x1 t.0x1 $1",
        ] {
            let rewritten = in_decimal(&format!("0X1f {kept} a&0x100")).unwrap();
            assert_eq!(rewritten, format!("31 {kept} a&256"));
        }
        for open in ["' 0x1", "e'\\", "/* 0x1", "$a$ 0x1"] {
            assert_eq!(in_decimal(open).unwrap(), open);
        }
        for wrong in ["0x", "0x1g", "0x1.5", "0x10000000000000000"] {
            assert!(in_decimal(wrong).is_err(), "{wrong}");
        }
    }
}
