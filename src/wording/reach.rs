//! One step of getting a thing into someone's hand.

use crate::events::ReachStep;
use crate::party::Name;
use crate::party::text::counted;

pub fn reach_step(step: &ReachStep) -> String {
    let the = |name: &Name| format!("the {}", name.to_lowercase());
    match step {
        ReachStep::Drop(held) => format!("drop {}", the(held)),
        ReachStep::DropLight(held) => format!("drop {} (it may go out)", the(held)),
        ReachStep::DropShield(held) => format!("unstrap {} and drop it", the(held)),
        ReachStep::DropFilled(held) => format!("drop {} (it may spill)", the(held)),
        ReachStep::Unsling(pack) => format!("unsling {} and set it on the Ground", the(pack)),
        ReachStep::Dig { wanted, among, bag } => format!(
            "dig for {} among {} in {}",
            the(wanted),
            counted(*among, "thing"),
            the(bag)
        ),
        ReachStep::TakeFrom { wanted, bag } => format!("take {} from {}", the(wanted), the(bag)),
        ReachStep::Unlash(wanted) => format!("unlash {}", the(wanted)),
        ReachStep::PickUp(wanted) => format!("pick up {}", the(wanted)),
        ReachStep::Draw(wanted) => format!("draw {}", the(wanted)),
        ReachStep::Take(wanted) => format!("take {}", the(wanted)),
    }
}
