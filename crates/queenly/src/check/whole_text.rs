//! A file that must be held whole: a roster, a student's answer or a reply with a tag.

use std::io::Read;

use crate::Result;
use crate::error::check_size;
use crate::read::Cause;

const MOST_BYTES: u64 = 1 << 28;

/// From UTF-8, or UTF-16 with a byte order mark. Other bytes become U+FFFD.
pub(super) fn whole_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    check_size("the number of bytes in a file that is read whole", bytes.len().max(1) as u64, MOST_BYTES)?;
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Cause::Invalid {
            detail: "this is not a text file: save it as CSV or plain text".into(),
        }
        .at(1));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
