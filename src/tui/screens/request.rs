//! What only the terminal can do.

#[derive(Clone, Debug, PartialEq)]
pub enum TerminalRequest {
    Quit,
    Suspend,
    Redraw,
    Copy(String),
}
