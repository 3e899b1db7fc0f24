//! Turns the bytes of a file into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::text::check_size;
use crate::{Error, Result};

const MAX_BYTES: usize = 32 << 20;
/// The first bytes of an `.xlsx` or `.ods` file, and those of an `.xls` file.
const SPREADSHEET_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and failing those Latin-1.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes, "a file", MAX_BYTES)?;
    if SPREADSHEET_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(Error::Notation("this is not text: if it is a spreadsheet, save it as CSV".into()));
    }
    let text = if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        decode_as(encoding, &bytes[mark_length..]).ok_or_else(|| damaged(encoding))?
    } else if bytes.contains(&0) {
        decode_as(utf16_byte_order(bytes), bytes).ok_or_else(not_text)?
    } else {
        // Windows-1252 is Latin-1 with dashes and curly quotes in place of some control characters.
        decode_as(UTF_8, bytes).or_else(|| decode_as(WINDOWS_1252, bytes)).ok_or_else(not_text)?
    };
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}

fn decode_as<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes)
}

/// Cards are mostly ASCII, so the side of each pair of bytes that has more zeros is the high byte.
fn utf16_byte_order(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros_from(1) > zeros_from(0) { UTF_16LE } else { UTF_16BE }
}

fn damaged(encoding: &'static Encoding) -> Error {
    let name = if encoding == UTF_8 { "UTF-8" } else { "UTF-16" };
    Error::Notation(format!("this text begins as {name}, but is damaged or cut short"))
}

fn not_text() -> Error {
    Error::Notation("this is not text in UTF-8 or UTF-16".into())
}
