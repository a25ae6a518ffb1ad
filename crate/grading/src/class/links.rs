//! Finding the links in what a student wrote.

use percent_encoding::percent_decode_str;
use skulk_run::link::{self, LinkError};

/// A mail gateway encodes a link that a chat program has encoded already.
const MAX_ENCODINGS: usize = 3;

#[derive(Clone, serde::Deserialize, serde::Serialize)]
pub struct Found {
    /// From its `#` up to the next link. A link marks its own end, so it may be wrapped.
    pub text: String,
    /// The playground that it opens, if that is on the web.
    pub address: Option<String>,
}

/// The first `most` links in these texts, valid or not.
pub fn find(texts: &[&str], most: usize) -> Vec<Found> {
    let all: Vec<Found> = texts.iter().flat_map(|text| within(text, most)).take(most).collect();
    // An editor shortens the text that it shows of a long link.
    let starts: Vec<&str> = all.iter().map(|link| unbroken_start(&link.text)).collect();
    let is_shortened =
        |own: &str| starts.iter().any(|other| other.len() > own.len() && other.starts_with(own));
    let whole = all
        .iter()
        .zip(&starts)
        .filter(|(link, start)| !is_shortened(start) || link::decode(&link.text).is_ok());
    whole.map(|(link, _)| link.clone()).collect()
}

fn within(text: &str, most: usize) -> Vec<Found> {
    let markers = regex!(r"(?i)(#|%(25)*23)v\d+(=|%(25)*3D)").find_iter(text);
    let mut starts: Vec<usize> = markers.take(most + 1).map(|marker| marker.start()).collect();
    // A bare fragment, or one that was wrapped within its marker.
    if starts.is_empty() && link::decode(text).err() != Some(LinkError::NotALink) {
        return vec![Found { text: text.into(), address: None }];
    }
    starts.push(text.len());
    let found = |ends: &[usize]| Found {
        text: text[ends[0]..ends[1]].into(),
        address: address(&text[..ends[0]]),
    };
    starts.windows(2).map(found).collect()
}

fn unbroken_start(link: &str) -> &str {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "#%=-_".contains(c);
    link.split(|c| !is_part(c)).next().unwrap_or_default()
}

/// The address with which a text ends: the innermost, if a gateway has wrapped it.
fn address(before: &str) -> Option<String> {
    let mut word = before.rsplit(char::is_whitespace).next()?.to_string();
    let scheme = regex!(r"(?i)https?(:|%(25)*3A)");
    word.drain(..scheme.find_iter(&word).last()?.start());
    for _ in 0..MAX_ENCODINGS {
        if !word.contains("://") {
            word = percent_decode_str(&word).decode_utf8_lossy().into_owned();
        }
    }
    let parts =
        regex!(r"(?i)^(https?://[\w.:\[\]-]+)(/[\w.~%+@:,=/-]*)?(\?.*)?$").captures(&word)?;
    let path = parts.get(2).map_or("/", |path| path.as_str());
    Some(parts[1].to_lowercase() + path)
}
