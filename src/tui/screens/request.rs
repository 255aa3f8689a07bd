//! What only the terminal can do.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerminalRequest {
    Quit,
    Suspend,
    Redraw,
}
