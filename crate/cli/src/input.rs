//! Reading the files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// More than any source or level within the limits, in any encoding.
const MAX_BYTES: u64 = 8 << 20;

/// A text, and what to call it in a message.
pub struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, String> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        let mut bytes = Vec::new();
        let mut fill = |reader: &mut dyn Read| reader.take(MAX_BYTES + 1).read_to_end(&mut bytes);
        let read = if is_stdin {
            fill(&mut io::stdin())
        } else {
            File::open(path).and_then(|mut f| fill(&mut f))
        };
        read.map_err(|error| format!("cannot read {name}: {error}"))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(format!(
                "{name} is too large: the limit is 1 MiB for a source, and 1,024 × 1,024 tiles for a level"
            ));
        }
        let text =
            skulk_htn::decode(&bytes).map_err(|reason| format!("cannot read {name}: {reason}"))?;
        Ok(Self { name, text })
    }
}
