//! Checks a step against the party's structure and limits, applies it, and gives its inverse.

use super::tree::MAX_ID;
use super::*;
use crate::{refusal, refuse};
use std::sync::Arc;

fn changed_since(name: &Name) -> Refusal {
    refusal!("{name} has changed since.")
}

impl Party {
    /// Applies a step and returns its inverse. After a refusal, discard this copy of the party.
    pub fn apply(&mut self, step: Step) -> Result<Step> {
        match step {
            Step::Insert { at, index, item } => {
                self.check_target(at, &item)?;
                self.register(at, &item).map_err(|fault| fault.why)?;
                self.change_list(at, |list| list.insert(index.min(list.len()), item.clone()))?;
                Ok(Step::Remove { at, item })
            }
            Step::Remove { at, item } => {
                let (index, _) = self.expect(item.id, at, |found| found == &*item)?;
                self.change_list(at, |list| list.remove(index))?;
                self.forget(&item);
                Ok(Step::Insert { at, index, item })
            }
            Step::Move {
                id,
                qty,
                from,
                to,
                index,
            } => {
                let (was, item) = self.expect(id, from, |found| found.qty == qty)?;
                if self.is_within(to, id) {
                    refuse!("{} cannot go inside itself.", item.name);
                }
                self.check_target(to, &item)?;
                self.change_list(from, |list| list.remove(was))?;
                self.change_list(to, |list| list.insert(index.min(list.len()), item.clone()))?;
                self.index.insert(id, (to, item));
                Ok(Step::Move {
                    id,
                    qty,
                    from: to,
                    to: from,
                    index: was,
                })
            }
            Step::Count { id, at, of, by } => {
                let qty = |item: &Item| i64::from(item.qty).saturating_add(by);
                let (_, item) =
                    self.expect(id, at, |found| qty(found) >= 0 && Likeness::of(found) == of)?;
                self.replace(Item {
                    qty: qty(&item).try_into().unwrap_or(Qty::MAX),
                    ..Item::clone(&item)
                })?;
                Ok(Step::Count {
                    id,
                    at,
                    of,
                    by: -by,
                })
            }
            Step::Revise { from, to } => {
                let mut item = Item::clone(self.item(to.id)?);
                if !item.adopt(&from, &to) {
                    return Err(changed_since(&item.name));
                }
                self.check_target(self.spot_of(item.id)?, &item)?;
                self.replace(item)?;
                Ok(Step::Revise { from: to, to: from })
            }
            Step::Join { index, carrier } => {
                self.join(index.min(self.carriers.len() - 1), carrier.clone())
                    .map_err(|fault| fault.why)?;
                self.check_links(&carrier)?;
                Ok(Step::Leave { carrier })
            }
            Step::Leave { carrier } => {
                let index = self.carrier_position(carrier.id)?;
                if carrier.id == CarrierId::GROUND {
                    refuse!("The Ground is always there.");
                }
                if self.carriers.remove(index) != carrier {
                    return Err(changed_since(&carrier.name));
                }
                carrier.top_items().for_each(|item| self.forget(item));
                self.check_all_links()?;
                Ok(Step::Join { index, carrier })
            }
            Step::Alter { from, to } => {
                let index = self.carrier_position(to.id)?;
                if to.id == CarrierId::GROUND {
                    refuse!("The Ground stays as it is. Add a stash to name a place of your own.");
                }
                if !Arc::make_mut(&mut self.carriers[index]).adopt(&from, &to) {
                    return Err(changed_since(&from.name));
                }
                self.check_carrier(&self.carriers[index])?;
                self.check_all_links()?;
                Ok(Step::Alter { from: to, to: from })
            }
            Step::Settle { from, to } => {
                to.catalogue.iter().try_for_each(Item::check)?;
                if !Arc::make_mut(&mut self.settings).adopt(&from, &to) {
                    refuse!("The party's settings have changed since.");
                }
                Ok(Step::Settle { from: to, to: from })
            }
        }
    }

    /// An item and its position, if it is still where and as a step expects.
    fn expect(
        &self,
        id: ItemId,
        at: Spot,
        test: impl Fn(&Item) -> bool,
    ) -> Result<(usize, Arc<Item>)> {
        let (item, (spot, index)) = (self.item(id)?, self.position(id)?);
        match spot == at && test(item) {
            true => Ok((index, item.clone())),
            false => Err(changed_since(&item.name)),
        }
    }

    fn replace(&mut self, item: Item) -> Result<()> {
        item.check()?;
        let ((spot, index), item) = (self.position(item.id)?, Arc::new(item));
        self.change_list(spot, |list| list[index] = item.clone())?;
        self.index.insert(item.id, (spot, item));
        Ok(())
    }

    fn check_target(&self, spot: Spot, item: &Item) -> Result<()> {
        let (carrier, place) = self.root(spot)?;
        if !carrier.kind.places().contains(&place) {
            refuse!("{} has no place called {}.", carrier.name, place.word());
        }
        if let Some(id) = spot.container()
            && self.item(id)?.container.is_none()
        {
            refuse!("{} is not a container.", self.item(id)?.name);
        }
        check_depth(self.outward(spot).count() - 1, item)
    }

    /// Checks an item and its contents, and enters them in the index.
    fn register(&mut self, at: Spot, item: &Arc<Item>) -> Result<(), Fault> {
        let blame = Fault::of(item.id.0, &item.name);
        item.check().map_err(blame)?;
        self.claim(item.id.0).map_err(blame)?;
        if self.index.insert(item.id, (at, item.clone())).is_some() {
            return Err(blame(refusal!("{} is in the party already.", item.name)));
        }
        if self.rows() > MAX_ROWS {
            return Err(blame(refusal!(
                "A party holds at most 100,000 rows. Keep the rest in a second party."
            )));
        }
        item.contents
            .iter()
            .try_for_each(|child| self.register(Spot::In(item.id), child))?;
        item.outside
            .iter()
            .try_for_each(|child| self.register(Spot::Outside(item.id), child))
    }

    fn claim(&mut self, id: u64) -> Result<()> {
        if id >= MAX_ID {
            refuse!("The id {id} is too large. Leave it out, and a new one is given.");
        }
        self.next_id = self.next_id.max(id + 1);
        Ok(())
    }

    fn forget(&mut self, item: &Item) {
        for item in item.and_contents() {
            self.index.remove(&item.id);
        }
    }

    pub(super) fn join(&mut self, index: usize, carrier: Arc<Carrier>) -> Result<(), Fault> {
        let blame = Fault::of(carrier.id.0, &carrier.name);
        if self.carriers.len() >= MAX_CARRIERS {
            return Err(blame(refusal!(
                "A party has at most {MAX_CARRIERS} carriers. Remove one first."
            )));
        }
        if self.carrier(carrier.id).is_ok() {
            return Err(blame(refusal!("{} is in the party already.", carrier.name)));
        }
        self.check_carrier(&carrier)
            .and(self.claim(carrier.id.0))
            .map_err(blame)?;
        for place in Place::ALL {
            for item in carrier.place(place) {
                check_depth(0, item).map_err(Fault::of(item.id.0, &item.name))?;
                self.register(Spot::On(carrier.id, place), item)?;
            }
        }
        self.carriers.insert(index, carrier);
        Ok(())
    }

    fn check_carrier(&self, carrier: &Carrier) -> Result<()> {
        let name = &carrier.name;
        if name.is_empty() {
            refuse!("A carrier needs a name.");
        }
        if self
            .carriers()
            .any(|other| other.id != carrier.id && other.name.is(name))
        {
            refuse!("The party already has a carrier called {name}. Choose another name.");
        }
        let lacking = |place: &Place| !carrier.kind.places().contains(place);
        match Place::ALL
            .into_iter()
            .filter(lacking)
            .find(|&place| !carrier.place(place).is_empty())
        {
            Some(place) => refuse!(
                "{name} has things under {}, which its kind lacks. Move them first.",
                place.word()
            ),
            None => carrier.body.check(),
        }
    }

    fn check_all_links(&self) -> Result<()> {
        self.carriers()
            .try_for_each(|carrier| self.check_links(carrier))
    }

    pub(super) fn check_links(&self, carrier: &Carrier) -> Result<()> {
        let name = &carrier.name;
        let linked = |id| {
            self.carrier(id)
                .map_err(|_| refusal!("{name} rides or pulls a carrier that is not in the party."))
        };
        if let Some(bearer) = carrier.rides {
            if carrier.is_stash() || linked(bearer)?.is_stash() {
                refuse!("A stash neither rides nor is ridden.");
            }
            if self.bearers(carrier).nth(self.carriers.len()).is_some() {
                refuse!("{name} would be carrying whoever carries them.");
            }
        }
        if let Some(vehicle) = carrier.pulls {
            if linked(vehicle)?.kind != Kind::Vehicle
                || matches!(carrier.kind, Kind::Vehicle | Kind::Stash)
            {
                refuse!("Only characters and animals pull, and only vehicles are pulled.");
            }
            if self
                .bearers(linked(vehicle)?)
                .take(self.carriers.len())
                .any(|bearer| bearer.id == carrier.id)
            {
                refuse!("{name} cannot both pull a vehicle and carry it.");
            }
            if carrier.rides.is_some() {
                refuse!("{name} cannot both ride and pull.");
            }
        }
        Ok(())
    }
}

fn check_depth(around: usize, item: &Item) -> Result<()> {
    if around + item.depth() > MAX_DEPTH {
        refuse!(
            "Containers nest at most {MAX_DEPTH} deep. Put {} nearer the top.",
            item.name
        );
    }
    Ok(())
}
