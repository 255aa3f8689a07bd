//! What happened and what the user should know, as types. `wording` puts them into English.

mod any_size;
pub mod character;
mod details;
mod doubt;
mod entry;
mod event;
mod flow;
mod import;
mod notice;
mod plan;
mod rulings;
mod subjects;
mod time;
mod visiting;

pub use details::{
    CarrierChange, Coins, Concealed, Contents, Delivery, Goal, Hand, ItemChange, Movement,
    ReachStep, Sale, Sharer, SortBy, Taken, Way,
};
pub use entry::{Account, Entry, Public, Ruling, Secrecy, Touched, Trail};
pub use event::{EntryKind, Event, HandChange, HandEdit, LostEdit};
pub use flow::{Cash, Flow, FlowKind};
pub use import::{Guess, ImportNotice, OwnerKind};
pub use notice::{Conversion, Notice, Obstacle};
pub use plan::{Headline, Hindrance, PlanNote};
pub use rulings::{Rulings, going_back};
pub use subjects::{Bag, Located, Location, Part, Thing, Who};
pub use time::{Roll, Shortage, TimePassed};
pub use visiting::Subject;

pub use character::CharacterNotice;

pub use doubt::{Doubt, Unclear, WrongTotal};
