//! The one table of keys. Dispatch, the hint bar, help and the key reference all come from it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Context {
    Board,
    Drag,
    Plan,
    /// A report with no search.
    Sheet,
    /// Wherever letters are typed: lists, forms and prompts.
    Typing,
}

pub struct Binding {
    pub action: Action,
    /// Its name in the config file.
    pub name: &'static str,
    pub contexts: &'static [Context],
    pub(super) keys: &'static str,
    pub help: &'static str,
}

macro_rules! bindings {
    ($($action:ident $name:literal [$($context:ident)+] $keys:literal $help:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Action {
            $($action),+
        }

        pub const BINDINGS: &[Binding] = &[
            $(Binding { action: Action::$action, name: $name, contexts: &[$(Context::$context),+], keys: $keys, help: $help }),+
        ];
    };
}

// A broken escape sequence can arrive as A-D, F, H, M or m, so those never change the party. O may be part of one.
bindings! {
    Grab "grab" [Board Drag] "space" "Pick up, or put down as much as fits";
    Part "part" [Board Drag] "s" "Take part of a stack, to move or use; spend several charges";
    Force "force" [Board Drag] "!" "Do it anyway: put it down where it does not fit, or use up anything";
    Mark "mark" [Board] "m" "Mark a row, to move several together";
    Drop "drop" [Board Drag] "d" "Drop it on the Ground";
    Add "add" [Board] "a" "Add loot or gear: type it, or search the catalogue";
    Use "use" [Board Drag] "x" "Use it: spend a charge, drink, eat, loose";
    Activate "activate" [Board] "V" "Light or douse it; attune to it, or end that";
    Wait "wait" [Board] "Z" "Wait: let a turn, a rest or days pass";
    Edit "edit" [Board] "e" "Edit the item or carrier";
    Details "details" [Board] "i enter" "Details: explain this load, or who can lift this";
    Undo "undo" [Board] "u" "Undo your last edit";
    Redo "redo" [Board] "U ctrl-r" "Redo";
    Find "find" [Board Drag] "/" "Find anything by name, tag or note";
    Up "up" [Board Drag Plan Sheet] "up k" "Move up";
    Down "down" [Board Drag Plan Sheet] "down j" "Move down";
    Left "left" [Board Drag Plan Sheet] "left h" "Fold, or go out and left; in a plan, a faster pace";
    Right "right" [Board Drag Plan Sheet] "right l" "Unfold, or go right; in a plan, a slower pace";
    PageUp "page-up" [Board Drag Plan Sheet Typing] "pageup ctrl-b" "Page up";
    PageDown "page-down" [Board Drag Plan Sheet Typing] "pagedown ctrl-f" "Page down";
    Top "top" [Board Drag Plan Sheet] "g home" "Go to the top";
    Bottom "bottom" [Board Drag Plan Sheet] "G end" "Go to the bottom";
    NextCarrier "next-carrier" [Board Drag] "tab" "Next carrier";
    PreviousCarrier "previous-carrier" [Board Drag] "shift-tab" "Previous carrier";
    Jump "jump" [Board Drag] "0 1 2 3 4 5 6 7 8 9" "Jump to a carrier's name; the first key is the Ground";
    GoTo "go-to" [Board Drag] "@" "Go to a carrier by name";
    Raise "raise" [Board] "K" "Reorder: move the row or carrier up";
    Lower "lower" [Board] "J" "Reorder: move the row or carrier down";
    New "new" [Board] "n" "Make a custom item or container";
    NewCarrier "new-carrier" [Board] "c" "Add a character";
    NewMount "new-mount" [Board] "N" "Add a mount or vehicle";
    NewStash "new-stash" [Board] "#" "Add a stash: a fund, a hoard, a room at the inn";
    Delete "delete" [Board] "X delete" "Delete the item or carrier";
    Weigh "weigh" [Board] "w" "Fill in the unknown weights, one by one";
    Split "split" [Board] "S" "Split this stash's or character's coins";
    Deal "deal" [Board] "%" "Deal out this stash's or character's valuables by value";
    Town "town" [Board] "~" "Back in town: gather the takings, sell, and share out";
    Pay "pay" [Board] "$" "Pay, making change";
    Buy "buy" [Board] "b" "Buy at the catalogue's price";
    Sell "sell" [Board] "v" "Sell the item";
    Exchange "exchange" [Board] "E" "Exchange heavy coins for light ones";
    DropPack "drop-pack" [Board] "p" "Drop the pack";
    PickUp "pick-up" [Board] "P" "Pick up all that this carrier dropped";
    Supplies "supplies" [Board] "o" "Overview of supplies, wealth and speeds";
    Everything "everything" [Board] "I" "List everything by weight or value";
    Log "log" [Board] "L" "Log: who did what";
    Follow "follow" [Board] "f" "Follow this item or carrier through the log";
    Statement "statement" [Board] "B" "Books: this carrier's coins in and out, and why";
    MarkNight "mark-night" [Board] "^" "Mark the start of a game night";
    Recap "recap" [Board] "&" "Recap the night: treasure, experience and spending";
    Pack "pack" [Board] "W" "What do we take? Plan the best haul";
    Balance "balance" [Board] "=" "Can we go faster? Balance the loads";
    Shed "shed" [Board] "z" "Shed the cheapest things to regain a tier";
    Reach "reach" [Board] "r" "Reach for it: the steps to get it in hand";
    Pin "pin" [Board] "*" "Pin it, so that plans leave it alone";
    Handy "handy" [Board] "+" "Keep it within reach in plans";
    Loadouts "loadouts" [Board] "y" "Return to a loadout";
    SaveLoadout "save-loadout" [Board] "Y" "Save this arrangement as a loadout";
    Hide "hide" [Board] "-" "GM: make a stash or its row hidden from the players, or reveal it";
    Identify "identify" [Board] "Q" "GM's secrets: identify it, or make it unidentified; say who plays a character";
    Turn "turn" [Board] "ctrl-t" "GM: turn the screen round, to show just what players see";
    Try "try" [Board] "t" "Try moves in private; again to keep them all";
    Discard "discard" [Board] "T" "Drop all the moves that you tried";
    Switches "switches" [Board] "R" "House rules, such as whether coins weigh";
    Ruleset "ruleset" [Board] "" "Switch to another ruleset";
    Import "import" [Board] "ctrl-o" "Import a character, sheet or list";
    Export "export" [Board] "ctrl-e" "Export as Markdown, CSV or JSON";
    Trim "trim" [Plan] "space" "Leave this move out of the plan, or put it back";
    Ditch "ditch" [Plan] "d" "Let the plan leave more behind";
    Itemise "itemise" [Plan] "tab" "Show each move of a plan by itself, or like ones together";
    Accept "accept" [Drag Plan Sheet Typing] "enter" "Accept";
    Next "next" [Typing] "down ctrl-n" "Next row or field";
    Previous "previous" [Typing] "up shift-tab ctrl-p" "Previous row or field";
    Complete "complete" [Typing] "tab" "Complete the name, go to the next doubt or field, or sort another way";
    Otherwise "otherwise" [Typing] "ctrl-t" "When buying, change who pays; when a GM adds, make it unidentified or hidden";
    Cancel "cancel" [Board Drag Plan Sheet Typing] "esc" "Cancel, or clear the marks";
    Command "command" [Board] ":" "Type a command, as in the shell";
    Help "help" [Board Drag] "?" "Help";
    Redraw "redraw" [Board Drag Plan Sheet Typing] "ctrl-l" "Draw the screen again";
    Suspend "suspend" [Board Drag] "ctrl-z" "Suspend";
    Quit "quit" [Board Drag Plan Sheet] "q" "Quit, or close a report; every edit is saved already";
    Interrupt "interrupt" [Board Drag Plan Sheet Typing] "ctrl-c" "Close what is open, or else quit";
}
