//! Flags that can be turned off as well as on.

use clap::Arg;
use clap::builder::BoolishValueParser;

/// Makes a flag that is on when bare, and that `=no` turns off.
pub trait Toggle {
    fn toggle(self, on: bool) -> Self;
}

impl Toggle for Arg {
    fn toggle(self, _: bool) -> Self {
        let bare = self
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("yes");
        bare.value_name("yes|no")
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
    }
}
