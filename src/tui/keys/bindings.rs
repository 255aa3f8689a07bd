//! The one table of keys. Dispatch, the hint bar, help and the key reference all come from it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Context {
    Board,
    Drag,
    Menu,
    Plan,
    /// A report with no search.
    Report,
    /// Wherever letters are typed: lists, forms and prompts.
    Typing,
}

/// A task that people come with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Start,
    Moving,
    Using,
    Loot,
    Money,
    Packing,
    People,
    Records,
    Game,
    Looking,
    Dialogs,
    Program,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Self::Start => "To begin with",
            Self::Moving => "Moving things",
            Self::Using => "Using things",
            Self::Loot => "Loot",
            Self::Money => "Money",
            Self::Packing => "Packing",
            Self::People => "New people",
            Self::Records => "Records",
            Self::Game => "GM and rules",
            Self::Looking => "Getting about",
            Self::Dialogs => "In plans, lists and forms",
            Self::Program => "The program",
        }
    }
}

pub struct Binding {
    pub action: Action,
    pub topic: Topic,
    /// Its name in the config file.
    pub name: &'static str,
    pub contexts: &'static [Context],
    pub(super) keys: &'static str,
    pub help: &'static str,
    /// What people would look for it under, the likeliest first.
    pub words: &'static str,
}

macro_rules! bindings {
    ($($topic:ident {
        $($action:ident $name:literal [$($context:ident)+] $keys:literal $help:literal $words:literal;)+
    })+) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Action {
            $($($action,)+)+
        }

        pub const BINDINGS: &[Binding] = &[$($(Binding {
            action: Action::$action,
            topic: Topic::$topic,
            name: $name,
            contexts: &[$(Context::$context),+],
            keys: $keys,
            help: $help,
            words: $words,
        },)+)+];
    };
}

// A broken escape sequence can arrive as A-D, F, H, M or m, so those never change the party. O may be part of one.
bindings! {
    Start {
        RowMenu "row-menu" [Board] "." "What can be done with this row" "actions menu";
        PartyMenu "party-menu" [Board] "," "What the party can do, by topic" "menu";
        Grab "grab" [Board Drag] "space" "Pick up, or put down as much as fits" "move drag take grab";
        Add "add" [Board] "a" "Add loot or gear: type it, or search the catalogue" "add loot gain treasure gold paste starting gear kit class";
        Find "find" [Board Drag] "/" "Find anything by name, tag or note" "find search where";
        Undo "undo" [Board] "u" "Undo your last edit" "undo oops mistake back";
    }
    Moving {
        Give "give" [Board] "" "Give it to someone, and see their speed first" "give hand pass trade transfer";
        Wield "wield" [Board] "" "Wield it, putting away what is in the way" "equip wield draw hold ready weapon swap raise shield";
        Wear "wear" [Board] "" "Wear it" "wear equip don armour armor";
        TakeOff "take-off" [Board] "" "Take it off, and carry it" "doff unequip take off armour armor";
        Stow "stow" [Board] "" "Stow it in a container with room; on a name, all that is loose" "stow unequip store put away pack everything";
        Ready "ready" [Board] "" "Put it within reach, in a pouch or on the belt" "unpack take out belt pouch quick";
        Sheathe "sheathe" [Board] "" "Sheathe it on the belt, or sling it" "sheathe holster unequip";
        Drop "drop" [Board Drag] "d" "Drop it on the Ground" "drop leave discard throw";
        Part "part" [Board Drag] "s" "Take part of a stack, to move or use; spend several charges" "some part split stack quantity";
        Mark "mark" [Board] "m" "Mark a row, to move several together" "select mark many";
        Force "force" [Board Drag] "!" "Do it anyway: put it down where it does not fit, or use up anything" "force overfill";
        MorePlaces "more-places" [Drag] "." "Letters for the carrier's further places" "";
        Sort "sort" [Board] "" "Sort a container or a stash by kind, name, weight or value" "sort order tidy arrange";
        Raise "raise" [Board] "K" "Move the row or carrier up its list" "reorder marching";
        Lower "lower" [Board] "J" "Move the row or carrier down its list" "reorder marching";
    }
    Using {
        Use "use" [Board Drag] "x" "Use it: spend a charge, drink, eat, shoot" "use charge charges eat drink shoot fire cast consume potion wand arrow";
        Activate "activate" [Board] "V" "Light or douse it; attune to it, or end that" "light attune invest torch lantern extinguish";
        Reach "reach" [Board] "r" "Reach for it: the steps to get it in hand" "reach retrieve buried dig";
        Wait "wait" [Board] "Z" "Wait: let a turn, a rest or days pass" "rest wait sleep travel time camp recharge clock";
        Details "details" [Board] "i enter" "Details: explain this load, or who can lift this" "details why inspect encumbrance info";
        Edit "edit" [Board] "e" "Edit the item or carrier" "edit rename change note strength";
        Delete "delete" [Board] "X delete" "Delete the item or carrier" "delete remove destroy lose";
    }
    Loot {
        New "new" [Board] "n" "Make a custom item or container" "create custom homebrew";
        Pack "pack" [Board] "W" "What do we take? Plan the best haul" "haul carry hoard";
        Split "split" [Board] "S" "Split this stash's or character's coins" "split share divide";
        Deal "deal" [Board] "%" "Deal out this stash's or character's valuables by value" "deal share gems";
        Town "town" [Board] "~" "Back in town: gather the takings, sell, and share out" "town share";
        Weigh "weigh" [Board] "w" "Fill in the unknown weights, one by one" "weigh unknown";
    }
    Money {
        Pay "pay" [Board] "$" "Pay, making change" "pay spend bribe wages inn";
        Buy "buy" [Board] "b" "Buy at the catalogue's price" "buy shop purchase";
        Sell "sell" [Board] "v" "Sell the item" "sell";
        Exchange "exchange" [Board] "E" "Exchange heavy coins for light ones" "exchange convert bank";
        Statement "statement" [Board] "B" "Books: this carrier's coins in and out, and why" "statement accounts ledger";
    }
    Packing {
        Balance "balance" [Board] "=" "Can we go faster? Balance the loads" "balance faster slow repack";
        Shed "shed" [Board] "z" "Shed the cheapest things to regain a tier" "shed lighten encumbered overloaded";
        DropPack "drop-pack" [Board] "p" "Drop the pack" "backpack drop pack";
        PickUp "pick-up" [Board] "P" "Pick up all that this carrier dropped" "recover take back pick";
        Flee "flee" [Board] "" "Everyone drops their pack" "flee run away escape drop packs everyone all";
        Regroup "regroup" [Board] "" "Everyone picks up what they dropped" "regroup recover take back everyone all";
        Pin "pin" [Board] "*" "Pin it, so that plans leave it alone" "pin lock";
        Handy "handy" [Board] "+" "Keep it within reach in plans" "handy";
        Loadouts "loadouts" [Board] "y" "Return to a loadout" "loadout preset";
        SaveLoadout "save-loadout" [Board] "Y" "Save this arrangement as a loadout" "loadout preset";
        Try "try" [Board] "t" "Try moves in private; again to keep them all" "try trial experiment";
        Discard "discard" [Board] "T" "Discard all the moves that you tried" "trial";
    }
    People {
        NewCarrier "new-carrier" [Board] "c" "Add a character" "character player hireling retainer";
        NewMount "new-mount" [Board] "N" "Add a mount or vehicle" "mount horse mule cart wagon animal";
        NewStash "new-stash" [Board] "#" "Add a stash: a fund, a hoard, a room at the inn" "stash hoard fund vault";
        Import "import" [Board] "ctrl-o" "Import a character, sheet or list" "import pathbuilder foundry beyond spreadsheet open";
    }
    Records {
        Redo "redo" [Board] "U ctrl-r" "Redo" "redo";
        Log "log" [Board] "L" "Log: who did what" "log history";
        Follow "follow" [Board] "f" "Follow this item or carrier through the log" "follow history";
        MarkNight "mark-night" [Board] "^" "Mark the start of a game night" "session night";
        Recap "recap" [Board] "&" "Recap the night: treasure, experience and spending" "recap xp summary session";
        Supplies "supplies" [Board] "o" "Count everyone's supplies and wealth" "supplies food rations ammo";
        Everything "everything" [Board] "I" "List everything by weight or value" "heaviest dearest";
        Export "export" [Board] "ctrl-e" "Export as Markdown, CSV or JSON" "export print";
    }
    Game {
        Hide "hide" [Board] "-" "Hide a stash or its row from the players, or reveal it" "hide reveal secret hidden";
        Identify "identify" [Board] "Q" "Secrets: identify it, or make it unidentified; say who plays a character" "identify unidentified secret curse player note";
        IdentifyAll "identify-all" [Board] "" "Identify all that the party has" "appraise identify all everything";
        Turn "turn" [Board] "ctrl-t" "Turn the screen round, to show just what players see" "players show secret view";
        Switches "switches" [Board] "R" "House rules, such as whether coins weigh" "rules options settings metric";
        Ruleset "ruleset" [Board] "" "Switch to another ruleset" "ruleset game system edition";
    }
    Looking {
        Sheet "sheet" [Board] "" "Character sheet: one carrier fills the screen" "sheet zoom columns";
        Overview "overview" [Board] "" "Overview: one line for each of the party" "overview everyone";
        Up "up" [Board Drag Menu Plan Report] "up k" "Move up" "";
        Down "down" [Board Drag Menu Plan Report] "down j" "Move down" "";
        Left "left" [Board Drag Plan Report] "left h" "Fold, or go out and left; in a plan, a faster pace" "fold close collapse";
        Right "right" [Board Drag Plan Report] "right l" "Unfold, or go right; in a plan, a slower pace" "unfold open expand";
        PageUp "page-up" [Board Drag Plan Report Typing] "pageup ctrl-b" "Page up" "";
        PageDown "page-down" [Board Drag Plan Report Typing] "pagedown ctrl-f" "Page down" "";
        Top "top" [Board Drag Plan Report] "g home" "Go to the top" "";
        Bottom "bottom" [Board Drag Plan Report] "G end" "Go to the bottom" "";
        NextCarrier "next-carrier" [Board Drag] "tab" "Next carrier" "";
        PreviousCarrier "previous-carrier" [Board Drag] "shift-tab" "Previous carrier" "";
        Jump "jump" [Board Drag] "0 1 2 3 4 5 6 7 8 9" "Jump to a carrier's name; the first key is the Ground" "jump";
        GoTo "go-to" [Board Drag] "@" "Go to a carrier by name" "";
    }
    Dialogs {
        Trim "trim" [Plan] "space" "Leave this move out of the plan, or put it back" "";
        Ditch "ditch" [Plan] "d" "Let the plan leave more behind" "";
        Itemise "itemise" [Plan] "tab" "Show each move of a plan by itself, or like ones together" "";
        Accept "accept" [Drag Menu Plan Report Typing] "enter" "Accept" "";
        Next "next" [Typing] "down ctrl-n" "Next row or field" "";
        Previous "previous" [Typing] "up shift-tab ctrl-p" "Previous row or field" "";
        Complete "complete" [Typing] "tab" "Complete the name, go to the next doubt or field, or sort another way" "";
        Otherwise "otherwise" [Typing] "ctrl-t" "When buying, change who pays; when a GM adds, make it unidentified or hidden" "";
    }
    Program {
        Cancel "cancel" [Board Drag Menu Plan Report Typing] "esc" "Cancel, go back, or clear the marks" "";
        Command "command" [Board] ":" "Type a command, as in the shell" "command";
        Help "help" [Board Drag] "?" "Help" "";
        Redraw "redraw" [Board Drag Menu Plan Report Typing] "ctrl-l" "Draw the screen again" "refresh";
        Suspend "suspend" [Board Drag] "ctrl-z" "Suspend" "";
        Quit "quit" [Board Drag Menu Plan Report] "q" "Quit, or close a report; every edit is saved already" "quit exit save";
        Interrupt "interrupt" [Board Drag Menu Plan Report Typing] "ctrl-c" "Close what is open, or else quit" "";
    }
}
