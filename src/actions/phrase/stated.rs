//! The count, weight, value and charges that a text gives for a thing.

use crate::actions::weighing::set_weight;
use crate::party::{Item, Money, Qty, Weight};
use crate::rules::Rules;

/// A figure for each piece, or for all of them together.
#[derive(Clone, Copy, Debug)]
pub enum Figure<T> {
    Each(T),
    Total(T),
}

/// What is said of a thing besides its name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated {
    pub qty: Option<Qty>,
    /// The quantity is of days that it lasts.
    pub is_in_days: bool,
    pub weight: Option<Figure<Weight>>,
    pub value: Option<Figure<Money>>,
    /// How many are left, and perhaps of how many.
    pub charges: Option<(Qty, Option<Qty>)>,
}

impl Stated {
    pub fn has_figures(&self) -> bool {
        self.qty.is_some_and(|qty| qty != 1)
            || self.weight.is_some()
            || self.value.is_some()
            || self.charges.is_some()
    }

    pub fn apply(self, rules: &Rules, item: &mut Item) {
        item.qty = self.qty.unwrap_or(item.qty);
        let qty = item.qty.max(1);
        // A total that does not divide evenly makes the row one lot, so that it stays exact.
        let uneven =
            |grains: i128| grains.saturating_mul(item.kind.lot.into()) % i128::from(qty) != 0;
        if matches!(self.weight, Some(Figure::Total(total)) if total.figures().any(|(_, figure)| uneven(figure.grains())))
            || matches!(self.value, Some(Figure::Total(total)) if uneven(total.grains()))
        {
            item.set_lot(qty);
        }
        if let Some(weight) = self.weight {
            let (weight, pieces) = weight.with_its_pieces(qty);
            set_weight(rules, item, Some(weight.scaled(item.kind.lot, pieces)));
        }
        if let Some(value) = self.value {
            let (value, pieces) = value.with_its_pieces(qty);
            item.kind.value = Some(value.scaled(item.kind.lot, pieces));
        }
    }
}

impl<T> Figure<T> {
    /// With the number of pieces that it is for, in a row of `qty`.
    fn with_its_pieces(self, qty: Qty) -> (T, Qty) {
        match self {
            Self::Each(figure) => (figure, 1),
            Self::Total(figure) => (figure, qty),
        }
    }
}
