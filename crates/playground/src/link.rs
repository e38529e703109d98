//! Share links: `#v1.`, then the unpadded base64url of the raw-deflated JSON of a [`Link`].

use crate::program::Program;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use base64::{Engine, alphabet};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::URL_SAFE,
    GeneralPurposeConfig::new().with_encode_padding(false).with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
const PREFIX: &str = "#v1.";
/// Deflate can shrink a thousandfold, so without a limit a short link could fill the memory.
const JSON_BYTES: usize = 16 << 20;
/// Firefox refuses a URL of more than 1 MiB, and nobody knows which browser a link will meet.
const FRAGMENT_BYTES: usize = 1_000_000;
/// The page compares each flag that it does not know with all that it does, on its own thread.
const FLAG_BYTES: usize = 16 << 10;

/// Links are stored in this form, so fields may only be added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    #[serde(flatten)]
    pub program: Program,
    /// What `Math.random` started from, unless a flag says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    #[serde(default)]
    pub pane: Pane,
    /// An index into the run's history.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    Findings,
    Timeline,
    Shapes,
    Code,
    Compare,
    Lessons,
    /// Also stands for the panes of a later release.
    #[default]
    #[serde(other)]
    Console,
}

impl Pane {
    pub fn name(self) -> String {
        format!("{self:?}").to_ascii_lowercase()
    }
}

impl From<Program> for Link {
    fn from(program: Program) -> Link {
        Link { program, seed: None, pane: Pane::Console, event: None, lesson: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkError {
    Damaged,
    FromNewerRelease,
    TooLarge,
}

pub fn encode(link: &Link) -> Result<String, LinkError> {
    let json = serde_json::to_vec(link).expect("a link is plain data");
    if json.len() > JSON_BYTES || flag_bytes(&link.program) > FLAG_BYTES {
        return Err(LinkError::TooLarge);
    }
    let fragment = PREFIX.to_owned() + &BASE64.encode(miniz_oxide::deflate::compress_to_vec(&json, 6));
    if fragment.len() > FRAGMENT_BYTES { Err(LinkError::TooLarge) } else { Ok(fragment) }
}

pub fn decode(fragment: &str) -> Result<Link, LinkError> {
    let Some(payload) = fragment.strip_prefix(PREFIX) else {
        let version = fragment.strip_prefix("#v").and_then(|rest| rest.split_once('.')?.0.parse::<u32>().ok());
        return Err(if version > Some(1) { LinkError::FromNewerRelease } else { LinkError::Damaged });
    };
    let deflated = BASE64.decode(payload).map_err(|_| LinkError::Damaged)?;
    let json = decompress_to_vec_with_limit(&deflated, JSON_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    let link: Link = serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)?;
    if flag_bytes(&link.program) > FLAG_BYTES { Err(LinkError::TooLarge) } else { Ok(link) }
}

fn flag_bytes(program: &Program) -> usize {
    let programs = std::iter::successors(Some(program), |program| program.second.as_deref());
    programs.flat_map(|program| &program.flags).map(|flag| flag.len() + 1).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::default_flags;
    use events::Language;

    fn link_to(json: &str) -> String {
        PREFIX.to_owned() + &BASE64.encode(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 1))
    }

    fn program(source: &str) -> Program {
        Program { source: source.into(), language: Language::JavaScript, flags: default_flags(), second: None }
    }

    fn sample() -> Link {
        let second = Some(Box::new(program("2")));
        let program =
            Program { language: Language::TypeScript, flags: vec![], second, ..program("'你好 🌏';\r\n") };
        Link { program, seed: Some(7), pane: Pane::Shapes, event: Some(3), lesson: Some("delete".into()) }
    }

    #[test]
    fn a_program_survives_the_round_trip() {
        assert_eq!(decode(&encode(&sample()).unwrap()), Ok(sample()));
    }

    #[test]
    fn missing_fields_get_defaults_and_unknown_ones_are_ignored() {
        assert_eq!(decode(&link_to(r#"{"source": "1", "later": [1], "pane": "later"}"#)), Ok(program("1").into()));
    }

    #[test]
    fn a_link_that_is_cut_anywhere_is_damaged() {
        let link = encode(&sample()).unwrap();
        (1..link.len()).for_each(|end| assert_eq!(decode(&link[..end]), Err(LinkError::Damaged), "cut at {end}"));
    }

    #[test]
    fn each_refusal_has_its_reason() {
        assert_eq!(decode(&link_to(r#"{"language": "js"}"#)), Err(LinkError::Damaged));
        assert_eq!(decode("#v2.abc"), Err(LinkError::FromNewerRelease));
        assert_eq!(decode(&link_to(&" ".repeat(JSON_BYTES + 1))), Err(LinkError::TooLarge));
        assert_eq!(encode(&program(&" ".repeat(JSON_BYTES)).into()), Err(LinkError::TooLarge));
        let many_flags = format!(r#"{{"source": "", "flags": [{}""]}}"#, r#""","#.repeat(FLAG_BYTES));
        assert_eq!(decode(&link_to(&many_flags)), Err(LinkError::TooLarge));
    }

    /// Either the fragment is changed, or the JSON in it.
    #[test]
    fn fuzz_links() {
        const WORDS: &[&str] = &[
            "{",
            "}",
            "[",
            "]",
            "\"",
            ",",
            "\\ud800",
            "null",
            "-1",
            "1e99",
            "4294967296",
            "\"second\":{\"source\":\"\",",
            "\"--gc-interval=\"",
            "\"--no-\"",
            "汉",
            "#v",
            ".",
            "=",
            "%20",
            "A",
            "_",
        ];
        let json = serde_json::to_string(&sample()).unwrap();
        let generate = |random: &mut fuzz::Rng| match random.bool() {
            true => fuzz::mutate(random, &link_to(&json), WORDS),
            false => link_to(&fuzz::mutate(random, &json, WORDS)),
        };
        fuzz::run("fuzz_links", 10_000, generate, |fragment| {
            let Ok(mut link) = decode(fragment) else { return };
            assert_eq!(encode(&link).and_then(|again| decode(&again)).as_ref(), Ok(&link));
            link.program.remove_bad_flags();
            assert!(events::Options::from_flags(&link.program.flags).is_ok());
            assert!(link.program.title().chars().count() <= 80);
        });
    }
}
