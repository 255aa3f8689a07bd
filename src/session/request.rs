//! Everything that can be asked of a party. Flags, forms and keys each build one of these.

use crate::actions::Draft;
use crate::actions::adding::AddItems;
use crate::actions::attuning::{Attune, EndAttunement};
use crate::actions::carriers::{AddCarrier, EditCarrier, MoveCarrier, RemoveCarrier};
use crate::actions::dealing::HandOut;
use crate::actions::dropping::{DropPack, PickUp};
use crate::actions::editing::EditItem;
use crate::actions::equipping::Equip;
use crate::actions::hiding::SetHidden;
use crate::actions::identifying::Identify;
use crate::actions::lighting::{Douse, Kindle};
use crate::actions::money::{Buy, Exchange, Sell};
use crate::actions::moving::{MoveItems, Reorder};
use crate::actions::paying::Pay;
use crate::actions::plans::CarryOut;
use crate::actions::reach::Reach;
use crate::actions::removing::RemoveItems;
use crate::actions::settings::ChangeSettings;
use crate::actions::sharing::Split;
use crate::actions::sorting::Sort;
use crate::actions::town::BackInTown;
use crate::actions::using::UseItem;
use crate::actions::waiting::Wait;
use crate::events::{Event, Roll};
use crate::exchange::MergeImport;
use crate::party::{Name, Result};
use crate::store::Direction;
use crate::store::backups::Backup;

#[derive(Clone, Debug)]
pub enum Request {
    Edit(Edit),
    Rewind(Direction),
    /// The start of a game night, with its title.
    Mark(Option<Name>),
    Restore(Box<Backup>),
    KeepTrial,
}

macro_rules! edits {
    ($($edit:ident),+ $(,)?) => {
        /// A change that needs only the party, and so can be previewed and tried.
        #[derive(Clone, Debug)]
        pub enum Edit {
            $($edit(Box<$edit>)),+
        }

        impl Edit {
            pub fn apply(self, draft: &mut Draft) -> Result<Event> {
                match self {
                    $(Self::$edit(edit) => edit.apply(draft)),+
                }
            }
        }

        $(impl From<$edit> for Edit {
            fn from(edit: $edit) -> Self {
                Self::$edit(Box::new(edit))
            }
        })+
    };
}

edits! {
    AddItems, EditItem, RemoveItems, UseItem,
    Attune, EndAttunement, Kindle, Douse, Wait, Several, Rolled,
    MoveItems, Equip, Reorder, Sort, DropPack, PickUp, Reach, CarryOut,
    Pay, Buy, Sell, Exchange, Split, HandOut, BackInTown,
    AddCarrier, EditCarrier, MoveCarrier, RemoveCarrier,
    SetHidden, Identify,
    ChangeSettings, MergeImport,
}

impl<T: Into<Edit>> From<T> for Request {
    fn from(edit: T) -> Self {
        Self::Edit(edit.into())
    }
}

/// The same edit for each of some rows. If one is refused, all are.
#[derive(Clone, Debug)]
pub struct Several(pub Vec<Edit>);

impl Several {
    fn apply(self, draft: &mut Draft) -> Result<Event> {
        let events = self.0.into_iter().map(|edit| edit.apply(draft));
        events.collect::<Result<_>>().map(Event::of_all)
    }
}

/// An edit whose amounts were typed as dice, with the rolls for the log.
#[derive(Clone, Debug)]
pub struct Rolled {
    rolls: Vec<Roll>,
    edit: Edit,
}

impl Rolled {
    fn apply(self, draft: &mut Draft) -> Result<Event> {
        draft.cup.rolls.extend(self.rolls);
        self.edit.apply(draft)
    }
}

impl Edit {
    pub fn with_rolls(self, rolls: Vec<Roll>) -> Self {
        if rolls.is_empty() {
            self
        } else {
            Rolled { rolls, edit: self }.into()
        }
    }
}
