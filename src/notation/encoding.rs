//! Turns the bytes of a file into text.

use std::borrow::Cow;

use super::text::check_size;
use crate::{Error, Result};

const MAX_BYTES: usize = 32 << 20;

/// Reads UTF-8, UTF-16 in either order, each with or without a BOM, and failing those Latin-1.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes, "a file", MAX_BYTES)?;
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err(Error::Notation("this is not text: if it is a spreadsheet, save it as CSV".into()));
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xEF, 0xBB, 0xBF, rest @ ..] => str::from_utf8(rest).map_err(|_| damaged("UTF-8"))?.into(),
        _ if bytes.contains(&0) => {
            // Cards are mostly ASCII, whose high byte is zero.
            let zeros = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
            let unit = if zeros(1) > zeros(0) { u16::from_le_bytes } else { u16::from_be_bytes };
            if zeros(0).max(zeros(1)) < bytes.len() / 8 {
                return Err(not_text());
            }
            utf16(bytes, unit).map_err(|_| not_text())?
        }
        // The old code pages agree on the cards and the no-break space; they differ only in titles.
        _ => {
            str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::from)
        }
    };
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    let (pairs, []) = bytes.as_chunks() else { return Err(damaged("UTF-16")) };
    char::decode_utf16(pairs.iter().copied().map(unit)).map(|c| c.map_err(|_| damaged("UTF-16"))).collect()
}

fn damaged(encoding: &str) -> Error {
    Error::Notation(format!("this text begins as {encoding}, but is damaged or cut short"))
}

fn not_text() -> Error {
    Error::Notation("this is not text in UTF-8 or UTF-16".into())
}
