//! The carriers side by side: the cursor, marks and drag, and how it all is drawn.

mod berth;
mod destinations;
mod drag;
mod hiding;
mod hints;
mod layout;
mod loads;
mod mouse;
mod navigation;
mod offers;
mod pane;
mod provisions;
mod scene;
mod state;
pub mod view;
mod viewport;

pub use destinations::{going_after, most_at_same_speed, prospect};
pub use drag::{Drag, Grip};
pub use hints::board_hints;
pub use loads::Loads;
pub use mouse::{Pointer, Released};
pub use scene::Scene;
pub use state::{Board, View};
