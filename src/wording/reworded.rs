//! Sentences that were made elsewhere: by version 1 of the log, and by clap.

use crate::events::Event;
use crate::party::Name;
use crate::party::text::capitalised;

/// The edit that an entry of version 1 made, undid or redid.
pub fn event_of_old_entry(sentence: &str) -> Event {
    let edit = ["undid: ", "redid: "]
        .iter()
        .find_map(|opening| sentence.strip_prefix(opening));
    Event::Worded(edit.unwrap_or(sentence).into())
}

pub fn title_of_old_mark(sentence: &str) -> Option<Name> {
    sentence.strip_prefix("marked the start of ")?.parse().ok()
}

/// A mistake on the screen's `:` line, without the parts that only suit a shell.
pub fn usage(error: &clap::Error) -> String {
    let text = error.to_string();
    let reason = text
        .trim_start_matches("error: ")
        .split("\n\nFor more")
        .next()
        .unwrap_or_default();
    capitalised(&reason.replace("\n\n", "\n").replace("Usage: : ", "Usage: "))
}
