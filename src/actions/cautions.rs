//! What an edit has left overfull, loose or idle.

use super::draft::Draft;
use crate::events::{Location, Notice, Thing, Trail, Who};
use crate::party::{Carrier, CarrierKind, Item, Step};
use std::collections::BTreeSet;

impl Draft {
    pub fn cautions(&self) -> Vec<Notice> {
        let party = self.party();
        let mut cautions = Vec::new();
        let overfull = self.overfilled().into_iter();
        let overfull: Vec<_> = overfull
            .filter_map(|spot| Location::of(party, spot).ok())
            .collect();
        if !overfull.is_empty() {
            cautions.push(Notice::Overfull(overfull));
        }
        let seen: Vec<_> = self.come_out_of_hiding().collect();
        if !seen.is_empty() {
            cautions.push(Notice::NowSeen(seen));
        }
        for carrier in party
            .carriers()
            .filter(|carrier| carrier.kind == CarrierKind::Character)
        {
            cautions.extend(self.idle_magic(carrier));
            let loose = carrier.carried.iter().filter(|item| self.has_grown(item));
            let things: Vec<_> = loose.map(|item| Thing::all_of(item)).collect();
            if !things.is_empty() && self.ledger().rules().needs_stowing() {
                cautions.push(Notice::NotStowed {
                    carrier: Who::of(carrier),
                    things,
                });
            }
        }
        cautions
    }

    /// The rows that took in hidden pieces, in the players' sight.
    fn come_out_of_hiding(&self) -> impl Iterator<Item = Thing> {
        let (before, after) = (self.start().party(), self.party());
        let moved = self.steps_back().iter().filter_map(|step| match step {
            Step::Move { id, from, to, .. } if from != to => Some(Trail(*id, *id)),
            _ => None,
        });
        let found: BTreeSet<_> = moved
            .chain(self.trails.iter().copied())
            .filter(|&Trail(from, to)| before.is_hidden(from) && !after.is_hidden(to))
            .map(|Trail(_, to)| to)
            .collect();
        found.into_iter().filter_map(|id| {
            let row = after.item(id).ok()?;
            let had = before
                .item(id)
                .ok()
                .filter(|_| !before.is_hidden(id))
                .map_or(0, |was| was.qty);
            Some(Thing {
                name: row.known_name().clone(),
                ..Thing::of(row, row.qty.saturating_sub(had))
            })
        })
    }

    /// Why something that was just put on does nothing.
    fn idle_magic(&self, carrier: &Carrier) -> impl Iterator<Item = Notice> {
        let rules = self.ledger().rules();
        let put_on = carrier
            .worn
            .iter()
            .filter(|item| item.kind.magic.is_some() && self.has_grown(item));
        put_on.filter_map(|item| match rules.worn_limit_passed(carrier, item) {
            Some(limit) => Some(Notice::TooManyWorn {
                who: Who::of(carrier),
                limit: limit.clone(),
                stops_all: rules.too_many_stop_all(),
            }),
            None if rules.works_for(carrier, item) => None,
            None => Some(Notice::NotAttuned(item.name.clone())),
        })
    }

    /// Whether there is more of a row where it lies than there was.
    fn has_grown(&self, item: &Item) -> bool {
        let before = self.start().party();
        let has_stayed = before.spot_of(item.id) == self.party().spot_of(item.id);
        let was = before.item(item.id).ok().filter(|_| has_stayed);
        was.map_or(0, |was| was.qty) < item.qty
    }
}
