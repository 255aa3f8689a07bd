//! Putting a thing wherever is sensible on a carrier.

use super::draft::check_enough;
use super::moving::unsuitable;
use super::reach::readiness;
use super::{Draft, Portion, Position, Target};
use crate::party::{
    Carrier, CarrierId, CarrierKind, Item, ItemId, Place, Qty, Result, Role, Spot, Weight,
};
use std::cmp::Reverse;

/// A stack is spread over at most this many containers; the rest is carried.
const MOST_CONTAINERS: usize = 100;

/// Whether a carrier would put an item on: it can be worn, and nothing like it is.
pub fn would_wear(carrier: &Carrier, item: &Item) -> bool {
    let mut has_on = carrier.worn.iter().chain(&carrier.hands);
    wearable(item, carrier) && !has_on.any(|other| other.id != item.id && alike(other, item))
}

fn wearable(item: &Item, carrier: &Carrier) -> bool {
    match carrier.kind {
        CarrierKind::Character => {
            item.kind.wear
                || matches!(
                    item.kind.role,
                    Role::Armour
                        | Role::Shield
                        | Role::Helm
                        | Role::GreatHelm
                        | Role::Clothing
                        | Role::Hindering
                )
        }
        CarrierKind::Mount => item.kind.role == Role::Tack,
        CarrierKind::Vehicle | CarrierKind::Stash => false,
    }
}

fn alike(a: &Item, b: &Item) -> bool {
    a.name == b.name
        || matches!(
            (a.kind.role, b.kind.role),
            (Role::Armour, Role::Armour)
                | (Role::Shield, Role::Shield)
                | (Role::Clothing, Role::Clothing)
                | (Role::Helm | Role::GreatHelm, Role::Helm | Role::GreatHelm)
        )
}

impl Draft {
    /// Brings new things into the party. Returns the rows that they end up in.
    pub fn put(&mut self, item: Item, target: Target) -> Result<Vec<ItemId>> {
        match target {
            Target::Stow(carrier) => {
                let portion = Portion {
                    qty: item.qty,
                    id: self.insert(item, target.spot(), Position::Last)?,
                };
                self.stow(portion, carrier)
            }
            Target::At(spot, position) => {
                self.single_out(spot)?;
                match self.twin(&item, spot) {
                    Some(twin) => self.count(twin, item.qty.into()).map(|()| vec![twin]),
                    None => Ok(vec![self.insert(item, spot, position)?]),
                }
            }
        }
    }

    /// Worn if it can be, else with its like or spread over containers, else carried.
    /// Returns the rows that it ends up in.
    pub fn stow(&mut self, portion: Portion, carrier: CarrierId) -> Result<Vec<ItemId>> {
        let stowed = self.stow_properly(portion, carrier, true)?;
        self.carry_rest(portion.id, carrier, stowed)
    }

    /// Stows loot without putting it on.
    pub fn pack_away(&mut self, portion: Portion, carrier: CarrierId) -> Result<Vec<ItemId>> {
        let stowed = self.stow_properly(portion, carrier, false)?;
        self.carry_rest(portion.id, carrier, stowed)
    }

    /// Stows coins, hanging spare sacks on the belt for them before any are left loose.
    pub fn stow_coins(&mut self, portion: Portion, on: CarrierId) -> Result<Vec<ItemId>> {
        let (mut landed, mut rest) = self.stow_properly(portion, on, false)?;
        for _ in 0..MOST_CONTAINERS {
            let (party, carrier) = (self.party(), self.party().carrier(on)?);
            let belt = carrier
                .worn
                .iter()
                .find(|item| item.hangs_things())
                .map(|belt| Spot::In(belt.id));
            let is_spare = |sack: &&Item| {
                let holds_coins = sack
                    .kind
                    .container
                    .as_ref()
                    .is_some_and(|sack| sack.holds.is_some() && sack.only.is_none());
                holds_coins
                    && sack.kind.hands < 2
                    && sack.qty > 0
                    && !sack.holds_anything()
                    && !readiness(party, sack.id).is_within_reach()
            };
            let (Some(belt), Some(sack), 1..) = (belt, carrier.items().find(is_spare), rest) else {
                break;
            };
            self.relocate(
                Portion {
                    id: sack.id,
                    qty: 1,
                },
                belt,
                Position::Last,
            )?;
            let more;
            (more, rest) = self.stow_properly(
                Portion {
                    qty: rest,
                    ..portion
                },
                on,
                false,
            )?;
            landed.extend(more);
        }
        self.carry_rest(portion.id, on, (landed, rest))
    }

    fn carry_rest(
        &mut self,
        id: ItemId,
        on: CarrierId,
        (mut landed, qty): (Vec<ItemId>, Qty),
    ) -> Result<Vec<ItemId>> {
        if qty > 0 || landed.is_empty() {
            landed.push(self.relocate(
                Portion { id, qty },
                Spot::On(on, Place::Carried),
                Position::Last,
            )?);
        }
        Ok(landed)
    }

    /// Stows what there is a proper place for. Returns its rows, and how many are left over.
    fn stow_properly(
        &mut self,
        Portion { id, mut qty }: Portion,
        on: CarrierId,
        may_wear: bool,
    ) -> Result<(Vec<ItemId>, Qty)> {
        let (item, from) = (self.item(id)?, self.party().spot_of(id)?);
        check_enough(&item, qty)?;
        let (carrier, worn) = (self.party().carrier(on)?, Spot::On(on, Place::Worn));
        let mut landed = Vec::new();
        if carrier.is_stash() {
            return Ok((landed, qty));
        }
        if from == worn {
            return Ok((vec![id], 0));
        }

        if qty > 0 && may_wear && would_wear(carrier, &item) {
            landed.push(self.relocate(Portion { id, qty: 1 }, worn, Position::Last)?);
            qty -= 1;
        } else if from.container().is_some() && self.party().holder(id)?.id == on {
            return Ok((vec![id], 0));
        }
        while qty > 0 && landed.len() < MOST_CONTAINERS {
            let portion = Portion { id, qty };
            let fits = |spot| {
                Some((spot, self.fitting(portion, spot).ok()?.0)).filter(|(_, count)| *count > 0)
            };
            let Some((spot, count)) = self
                .homes(&item, qty, on)?
                .into_iter()
                .take(MOST_CONTAINERS)
                .find_map(fits)
            else {
                break;
            };
            landed.push(self.relocate(Portion { id, qty: count }, spot, Position::Last)?);
            qty -= count;
        }
        Ok((landed, qty))
    }

    /// The spots on a carrier that might take an item, best first.
    fn homes(&self, item: &Item, qty: Qty, on: CarrierId) -> Result<Vec<Spot>> {
        let (ledger, party) = (self.ledger(), self.party());
        let carrier = party.carrier(on)?;
        let scale = ledger.scale(carrier);
        let (from, weight) = (
            party.spot_of(item.id)?,
            ledger.rules().weight_of(item, qty).unwrap_or_default(),
        );
        let piece = ledger.rules().weight_of(item, 1).unwrap_or_default();
        let mut homes = Vec::new();
        let mut rows: Vec<_> = carrier
            .dragged
            .iter()
            .chain(&carrier.carried)
            .chain(&carrier.hands)
            .chain(&carrier.worn)
            .map(|row| (row, 0))
            .collect();
        while let Some((row, depth)) = rows.pop() {
            let Some(container) = row.kind.container.as_deref().filter(|_| row.id != item.id)
            else {
                continue;
            };
            let depth = depth + usize::from(!container.hung);
            rows.extend(
                row.children()
                    .rev()
                    .filter(|child| child.kind.container.is_some())
                    .map(|child| (child, depth)),
            );
            for spot in [Spot::In(row.id), Spot::Outside(row.id)] {
                let with_like = party.list(spot).iter().any(|other| other.name == item.name);
                let hangs = container.hung || spot == Spot::Outside(row.id);
                if (with_like || !hangs) && spot != from && unsuitable(ledger, item, spot).is_none()
                {
                    let room = scale.room(spot).unwrap_or(Weight::LARGEST);
                    let made_for_it = container.only.is_some();
                    // Coins go in the smallest purse that takes them all, other things in the roomiest pack.
                    let snug = (item.kind.coin.is_some() && room >= weight)
                        .then_some(container.holds.unwrap_or(room));
                    homes.push((
                        (
                            room < piece,
                            !with_like,
                            !made_for_it,
                            room < weight,
                            depth,
                            snug,
                            Reverse(room),
                        ),
                        spot,
                    ));
                }
            }
        }
        homes.sort_by_key(|(rank, _)| *rank);
        Ok(homes.into_iter().map(|(_, spot)| spot).collect())
    }
}
