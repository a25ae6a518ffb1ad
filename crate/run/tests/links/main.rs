//! Links, as they are made and as they arrive.

mod moments;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use skulk_examples::{CAREFUL_SPY, EXAMPLES};
use skulk_run::link::{Link, LinkError, decode, is_link};

const SITE: &str = "https://example.org/skulk/";
const FOX: &str = "// Posición 🦊\naction nap { do wait(60) }\nagent fox = htn nap\n";

/// A link made without our encoder.
fn packed(json: impl AsRef<[u8]>) -> String {
    format!("{SITE}#v1={}", URL_SAFE_NO_PAD.encode(compress_to_vec(json.as_ref(), 6)))
}

fn careful_spy() -> String {
    Link::new(CAREFUL_SPY.source).to_url(SITE).unwrap()
}

fn source_of(text: &str) -> Result<String, LinkError> {
    decode(text).map(|opened| opened.link.source)
}

#[test]
fn the_front_page_and_the_careful_spy_each_fit_in_2000_characters() {
    for link in [Link::new(EXAMPLES[0].source).to_url(SITE).unwrap(), careful_spy()] {
        assert!(link.len() <= 2_000, "{}", link.len());
    }
}

/// The samples are frozen. They come from zlib: stored, quick, Huffman only, and fixed codes.
#[test]
fn links_from_other_encoders_open() {
    for line in include_str!("other-encoders.txt").lines() {
        let opened = decode(line).unwrap();
        assert_eq!((opened.link, opened.warning), (Link::new(FOX), None));
    }
}

#[test]
fn a_link_is_plain_json_to_any_other_decoder() {
    let fragment = Link { seed: Some(7), ..Link::new(FOX) }.to_fragment().unwrap();
    let bytes = URL_SAFE_NO_PAD.decode(fragment.strip_prefix("v1=").unwrap()).unwrap();
    let json = miniz_oxide::inflate::decompress_to_vec(&bytes).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(json, serde_json::json!({"source": FOX, "seed": 7}));
}

#[test]
fn what_chat_and_mail_programs_add_is_tolerated() {
    let link = careful_spy();
    let wrapped = |width: usize, with: &str| {
        let lines: Vec<_> = link.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        lines.join(with)
    };
    let encoded = |text: &str| {
        percent_encoding::utf8_percent_encode(text, percent_encoding::NON_ALPHANUMERIC).to_string()
    };
    let mut forms = vec![
        format!("<{link}>"),
        format!("(see {link})."),
        format!("[the spy]({link})"),
        format!("[{link}]({link})"),
        format!("“{link}”"),
        format!("_{link}_"),
        format!("  {link} is what I meant\n"),
        format!("https://example.org/?to={}&data=05", encoded(&link)),
        encoded(&encoded(&link)),
        link.replace("v1=", "v1%3D"),
        link.replace('_', "\\_"),
        link.replace('_', "/").replace('-', "+"),
        link.replace("/#", "/?embed#"),
        link[link.find('#').unwrap()..].into(),
        link[link.find("v1=").unwrap()..].into(),
    ];
    let endings =
        [".", ",", "!?", ")", "'", "…", "。", "=", "==", "%3D%3D", "%29.", "/", "-", "&a=b"];
    forms.extend(endings.map(|ending| format!("{link}{ending}")));
    for with in ["\n", "\r\n", " ", "%20", "%0D%0A", "\n> > ", "=\r\n", "\u{200b}", "\u{ad}"] {
        forms.extend([27, 30, 72].map(|width| wrapped(width, with)));
    }
    for form in forms {
        assert_eq!(source_of(&form).as_deref(), Ok(CAREFUL_SPY.source), "{form}");
    }
}

#[test]
fn a_link_cut_anywhere_is_cut_short() {
    let link = careful_spy();
    for end in link.find("v1=").unwrap() + 3..link.len() {
        for ending in ["", "…", ")."] {
            let cut = format!("{}{ending}", &link[..end]);
            assert_eq!(source_of(&cut), Err(LinkError::CutShort), "{cut}");
        }
    }
}

#[test]
fn no_changed_character_quietly_changes_the_source() {
    let link = careful_spy();
    let places = link.find("v1=").unwrap() + 3..link.len();
    let mut called_damaged = 0;
    for at in places.clone() {
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        match source_of(&[&link[..at], other, &link[at + 1..]].concat()) {
            Ok(source) => assert_eq!(source, CAREFUL_SPY.source, "at {at}"),
            Err(error) => called_damaged += usize::from(error == LinkError::Damaged),
        }
    }
    assert!(called_damaged * 100 > places.len() * 97, "{called_damaged} of {}", places.len());
}

#[test]
fn each_kind_of_bad_link_is_told_apart() {
    let link = careful_spy();
    for (text, expected) in [
        (SITE.into(), LinkError::NotALink),
        (format!("{SITE}#victory"), LinkError::NotALink),
        (format!("{SITE}#v1"), LinkError::CutShort),
        (link.replace("v1=", "v2="), LinkError::Newer(2)),
        (format!("{SITE}#v12=!"), LinkError::Newer(12)),
        (link.replace("v1=", "v0="), LinkError::Damaged),
        (format!("{SITE}#v1=!!!not*base64"), LinkError::Damaged),
        (format!("{}!*{}", &link[..500], &link[502..]), LinkError::Damaged),
        (format!("{}{}", &link[..500], &link[601..]), LinkError::Damaged),
        (link.to_lowercase(), LinkError::Damaged),
        (packed("not JSON"), LinkError::Damaged),
        (packed("[]"), LinkError::Damaged),
        (packed(r#"{"source": 5}"#), LinkError::Damaged),
        (packed(r#"{"seed": 5}"#), LinkError::Damaged),
        (packed(b"{\"source\": \"\xff\"}"), LinkError::Damaged),
    ] {
        assert_eq!(source_of(&text), Err(expected), "{text}");
    }
}

#[test]
fn the_limit_is_one_mebibyte_of_json() {
    let sized = |bytes: usize| packed(format!(r#"{{"source":"{}"}}"#, "a".repeat(bytes - 13)));
    assert!(decode(&sized(1 << 20)).is_ok());
    assert_eq!(source_of(&sized((1 << 20) + 1)), Err(LinkError::TooLarge));
    // Had it all been inflated, its missing end would have been met.
    let bomb = sized(8 << 20);
    assert_eq!(source_of(&bomb[..bomb.len() / 2]), Err(LinkError::TooLarge));
    assert!(Link::new("a".repeat(1 << 20)).to_fragment().unwrap_err().contains("1 MiB"));
}

#[test]
fn sources_and_file_names_are_not_taken_for_links() {
    for text in ["spy.skulk", "#1.skulk", "v1", "C:\\v1\\a.skulk", "", FOX, "#####\n#S.E#"] {
        assert!(!is_link(text), "{text}");
    }
    assert!(!is_link(&format!("//{}\naction a {{}}", careful_spy())));
    for text in [SITE, "#v1=", "v2=abc", "skulk.html#v1=abc", "<file:///skulk.html#v1=abc>"] {
        assert!(is_link(text), "{text}");
    }
}

proptest! {
    #[test]
    fn any_source_comes_back(source in any::<String>(), seed in any::<Option<u32>>()) {
        let link = Link { seed, ..Link::new(source) };
        prop_assert_eq!(decode(&link.to_url("a#b").unwrap()).unwrap().link, link);
    }

    #[test]
    fn noise_is_refused(noise in "[ -~é%]{0,200}") {
        let link = format!("#v1={noise}");
        prop_assert!(decode(&link).is_err());
    }
}
