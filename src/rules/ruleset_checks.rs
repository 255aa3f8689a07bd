//! Reading a ruleset, with the checks that make a house-ruled one safe to use.

use super::builtin::catalogue_text;
use super::coin::Coin;
use super::counting::Counting;
use super::inheriting::in_full;
use super::mistake::Mistake;
use super::ruleset::Ruleset;
use super::tier::{Tier, bounded};
use crate::party::ron::{on_line_of, read_ron};
use crate::party::{Factor, Measure, Number, Result, text};
use std::iter;
use std::sync::Arc;

impl Ruleset {
    pub fn read(text: &str) -> Result<Self> {
        let mut set: Self = read_ron(&in_full(text)?)?;
        set.add_to_its_base()?;
        match set.check() {
            Ok(()) => Ok(set),
            Err(mistake) => Err(on_line_of(text, &mistake.clue, mistake.why)),
        }
    }

    fn check(&self) -> Result<(), Mistake> {
        self.check_figures()?;
        self.counting.iter().try_for_each(Counting::check)?;
        self.check_measures()?;
        Coin::check_all(&self.coins).map_err(|why| Mistake::from_error("coins:", why))?;
        if !self.sizes.is_sorted_by_key(|row| row.size) {
            let why = "sizes must go from the smallest to the largest.";
            return Err(Mistake::new("sizes:", why));
        }
        check_tiers(" tiers:", &self.tiers)?;
        if !self.animal_tiers.is_empty() {
            check_tiers("animal_tiers:", &self.animal_tiers)?;
        }
        check_tiers("vehicle_tiers:", &self.vehicle_tiers)?;
        self.capacity.check(bounded(&self.tiers))?;
        self.check_armour_tiers()?;
        self.check_catalogue()
    }

    fn check_figures(&self) -> Result<(), Mistake> {
        if self.base_speed == 0 {
            return Err(Mistake::new("base_speed:", "base_speed must be above 0."));
        }
        if let Some(share) = self.first_limit
            && share.number() > Number::whole(1)
        {
            let why = "first_limit is a share, so it is at most 1.";
            return Err(Mistake::new("first_limit:", why));
        }
        if self.handful == 0 {
            return Err(Mistake::new("handful:", "handful must be above 0."));
        }
        if let Some((lowest, highest)) = self.strength
            && (lowest > highest || highest > 99)
        {
            let why = "strength is the lowest score, then the highest, up to 99.";
            return Err(Mistake::new("strength:", why));
        }
        Ok(())
    }

    fn check_measures(&self) -> Result<(), Mistake> {
        let is_counted = self.counting.is_some();
        if is_counted == (self.unit.measure() == Measure::Pounds) {
            let why = "a game of Bulk or slots needs counting, and a game of weights has none.";
            return Err(Mistake::new("unit:", why));
        }
        if is_counted && self.capacity.is_by_body_weight() {
            return Err(Mistake::new(
                "BodyWeight",
                "BodyWeight is only for a game of weights.",
            ));
        }
        if !is_counted && self.coin_weight.is_none() {
            return Err(Mistake::new("coins:", "give a coin_weight."));
        }
        let weights = [
            ("coin_weight:", self.coin_weight.filter(|_| !is_counted)),
            ("usual_weight:", self.usual_weight),
            ("flat_gear:", self.flat_gear),
            ("body_weight:", self.body_weight),
        ];
        for (clue, weight) in weights {
            if weight.is_some_and(|weight| self.unit.figure(weight).is_none()) {
                let why = format!("give this weight in {}.", self.unit.label());
                return Err(Mistake::new(clue, &why));
            }
        }
        Ok(())
    }

    fn check_armour_tiers(&self) -> Result<(), Mistake> {
        for effect in &self.armour.effects {
            if let Some(name) = &effect.tier
                && !self.tiers.iter().any(|tier| tier.name == *name)
            {
                let tiers = text::list(self.tiers.iter().map(|tier| &tier.name));
                let why = format!("no tier is called {name}. There are {tiers}.");
                return Err(Mistake::new(&format!("tier: \"{name}\""), &why));
            }
        }
        Ok(())
    }

    fn check_catalogue(&self) -> Result<(), Mistake> {
        if let Some(id) = &self.catalogue {
            catalogue_text(id).map_err(|why| Mistake::from_error("catalogue:", why))?;
        }
        let in_entry = |name: &str, why| Mistake::from_error(&format!("\"{name}\""), why);
        for entry in &self.items {
            let item = &entry.item;
            item.check().map_err(|why| in_entry(&item.name, why))?;
        }
        for beast in &self.carriers {
            let body = &beast.body;
            body.check().map_err(|why| in_entry(&beast.name, why))?;
        }
        Ok(())
    }
}

fn check_tiers(clue: &str, tiers: &[Arc<Tier>]) -> Result<(), Mistake> {
    if bounded(tiers) == 0 {
        let why = "give at least two tiers, the first without times_max.";
        return Err(Mistake::new(clue, why));
    }
    let past_maximum = &tiers[bounded(tiers)..tiers.len() - 1];
    let multiples = past_maximum
        .iter()
        .map(|tier| tier.times_max.map(Factor::number));
    let from_one = iter::once(Some(Number::whole(1))).chain(multiples);
    if !from_one.is_sorted() {
        let why = "tiers with times_max come just before the last tier, and rise from 1.";
        return Err(Mistake::new(clue, why));
    }
    Ok(())
}
