//! From a file's bytes to text, in whichever encoding they seem to be.

use crate::party::Result;
use crate::refuse;
use crate::store::files::MAX_FILE;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{CoderResult, Encoding};
use std::borrow::Cow;

/// Guessing is slow, and this many bytes are plenty for it.
const SAMPLE: usize = 256 << 10;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text.strip_prefix('\u{feff}').unwrap_or(text)),
        Err(_) => Cow::Owned(to_utf8(bytes, guess(bytes))?),
    };
    if text.contains('\0') {
        refuse!(
            Invalid,
            "this is neither text nor an xlsx or ods workbook. Save it as xlsx, ods, or UTF-8 text."
        );
    }
    Ok(text)
}

/// For bytes that are not UTF-8.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let start = end.saturating_sub(2 * SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[start..end], end == bytes.len());
    // The hint settles close calls in favour of Windows-1252.
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}

/// A byte-order mark overrules `encoding`. Text can grow threefold, so it has a limit of its own.
fn to_utf8(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let mut decoder = encoding.new_decoder();
    let longest = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = String::with_capacity(longest.unwrap_or(MAX_FILE).min(MAX_FILE));
    let (outcome, ..) = decoder.decode_to_string(bytes, &mut text, true);
    if outcome == CoderResult::OutputFull {
        refuse!(
            OverLimit,
            "as UTF-8, this text is larger than the limit of 64 MiB. Split it."
        );
    }
    Ok(text)
}
