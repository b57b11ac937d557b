//! HTML dumplogs and saved pages, turned into the text that they show.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

pub(crate) fn is_html(text: &str) -> bool {
    let text = text.trim_start();
    let opens =
        |tag: &str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    ["<!doctype", "<html", "<head", "<body", "<pre", "<!--", "<?xml", "<meta"]
        .into_iter()
        .any(opens)
}

/// The game and version in the head of UnNetHack's pages, whose text names neither.
pub(super) fn generator(html: &str) -> Option<(&str, &str)> {
    const HEAD: usize = 1 << 10;
    let head = &html[..html.floor_char_boundary(HEAD)];
    let content = head.split_once(r#"<meta name="generator" content=""#)?.1.split_once('"')?.0;
    content.split_once(' ').filter(|(game, _)| game.ends_with("Hack"))
}

pub(crate) fn html_to_text(html: &str) -> String {
    let mut text: Vec<u8> = Vec::with_capacity(html.len() / 4);
    let (mut hidden, mut preformatted) = (false, false);
    let mut emitter =
        CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<Infallible> {
            let (name, opens) = match event {
                CallbackEvent::OpenStartTag { name } => (name, true),
                CallbackEvent::EndTag { name } => (name, false),
                CallbackEvent::String { value } if !hidden => {
                    text.extend_from_slice(value);
                    return None;
                }
                // A damaged quote swallows the text below, which must not vanish without a trace.
                CallbackEvent::AttributeValue { value } if !hidden && value.contains(&b'<') => {
                    text.extend_from_slice(value);
                    return None;
                }
                _ => return None,
            };
            if name == b"pre" {
                preformatted = opens;
            }
            match name {
                // The map has one for each square's tooltip.
                b"div" if preformatted => {}
                b"style" | b"script" | b"title" => hidden = opens,
                b"br" | b"li" | b"p" | b"pre" | b"tr" | b"ul" | b"h1" | b"h2" | b"h3" | b"h4"
                | b"dt" | b"dd" | b"div" | b"blockquote"
                    if text.last().is_some_and(|&last| last != b'\n') =>
                {
                    text.push(b'\n');
                }
                _ => {}
            }
            None
        });
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    crate::text::decode(&text).replace('\u{a0}', " ")
}
