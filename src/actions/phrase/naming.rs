//! From a name to an item, through the coins and the catalogue.

use super::reader::Reader;
use super::reading::{Reading, Source};
use super::stated::Stated;
use crate::party::text::capitalised;
use crate::party::{Charges, Dice, Item, Measure, Name, Number, Qty, Result, Role};
use crate::refuse;
use crate::rules::{Entry, Found, Kit, NamedAfter, Rules, names};

impl Reader<'_> {
    /// Like [`Self::named`], but a class's gear is many things, and so are several packs.
    pub fn all_named(&self, name: &str, stated: Stated) -> Result<Vec<Reading>> {
        const MOST_PACKS: Qty = 20;
        let catalogue = self.rules.catalogue();
        if let Some(outfit) = catalogue.outfit(name) {
            let things = outfit
                .things
                .iter()
                .flat_map(|thing| self.read(thing, None).things());
            let of_outfit = |reading: Reading| match reading.source {
                Source::Catalogue => Reading {
                    source: Source::Outfit,
                    ..reading
                },
                _ => reading,
            };
            return Ok(things.map(of_outfit).collect());
        }
        match stated.qty {
            Some(packs @ 2..=MOST_PACKS) if matches!(catalogue.find(name), Some(Found::Kit(_))) => {
                Ok(vec![
                    self.named(
                        name,
                        Stated {
                            qty: None,
                            ..stated
                        }
                    )?;
                    packs as usize
                ])
            }
            _ if stated.is_in_days => self.for_days(self.named(name, stated)?),
            _ => Ok(vec![self.named(name, stated)?]),
        }
    }

    /// Where a ration has several uses, ten days of them are some whole ones and a part.
    fn for_days(&self, reading: Reading) -> Result<Vec<Reading>> {
        let item = &reading.item;
        let Some(full) = item.uses() else {
            return Ok(vec![reading]);
        };
        let mut rows = vec![item.pieces(item.qty / full.max())];
        if let left @ 1.. = item.qty % full.max() {
            let mut begun = item.pieces(1);
            begun.state.charges = Some(Charges::new(left, full.max())?);
            rows.push(begun);
        }
        let rows = rows.into_iter().filter(|row| row.qty > 0);
        Ok(rows
            .map(|row| self.reading(row, reading.source.clone()))
            .collect())
    }

    /// The thing of this name, with what was said of it in place of the catalogue's figures.
    pub fn named(&self, name: &str, stated: Stated) -> Result<Reading> {
        let catalogue = self.rules.catalogue();
        match self.rules.coin(name) {
            Some(coin) if stated.weight.is_some() && coin.metal.is(name) => {
                return self.named(&format!("{name} bar"), stated);
            }
            Some(coin) => {
                return Ok(self.reading(coin.stack(stated.qty.unwrap_or(1)), Source::Coins));
            }
            None => {}
        }
        let mut reading = match catalogue.find(name) {
            Some(Found::Item(entry)) => self.listed(entry, name, stated),
            Some(Found::KindOf(base)) => {
                let mut item = base.made_for(self.size);
                item.kind.value = None;
                self.named_after(
                    NamedAfter {
                        base,
                        item,
                        found_with: base.found_with,
                    },
                    name,
                    stated,
                )?
            }
            Some(Found::Kit(_)) if stated.qty.is_some_and(|qty| qty != 1) => {
                refuse!(Invalid, "Add packs at most 20 at a time.")
            }
            Some(Found::Kit(kit)) => Reading {
                price: kit.price,
                ..self.reading(self.unfold(kit)?, Source::Catalogue)
            },
            Some(Found::Beast(_)) | None => match catalogue.named_after(name, self.size) {
                Some(after) => self.named_after(after, name, stated)?,
                None => self.reading(custom(self.rules, name, stated)?, Source::Custom),
            },
        };
        stated.apply(self.rules, &mut reading.item);
        if let Some((left, max)) = stated.charges {
            let listed = reading.item.state.charges.map(Charges::max);
            let usual = listed.or(reading.found_with.take().map(Dice::highest));
            reading.item.state.charges = Some(Charges::new(
                left,
                max.unwrap_or(left.max(usual.unwrap_or(1))),
            )?);
        }
        reading.item.check()?;
        if !reading.item.holds_anything() {
            reading.price = self.rules.value(&reading.item);
        }
        Ok(Reading { stated, ..reading })
    }

    pub(super) fn reading(&self, item: Item, source: Source) -> Reading {
        Reading {
            price: self.rules.value(&item),
            item,
            source,
            found_with: None,
            stated: Stated::default(),
        }
    }

    /// A plain thing that is given a value, as a jewelled dagger is, is treasure and is not put on.
    fn named_after(&self, after: NamedAfter, name: &str, stated: Stated) -> Result<Reading> {
        let NamedAfter {
            base,
            mut item,
            found_with,
        } = after;
        item.name = base.kind_called(name)?;
        item.qty = usual_qty(&item, name);
        let kind = &mut item.kind;
        if stated.value.is_some()
            && kind.magic.is_none()
            && kind.armour.is_none()
            && kind.container.is_none()
        {
            kind.role = Role::Treasure;
            kind.wear = false;
        }
        Ok(Reading {
            found_with,
            ..self.reading(item, Source::Like(base.item.name.clone()))
        })
    }

    /// A trade good is worth what its weight is.
    fn listed(&self, entry: &Entry, name: &str, stated: Stated) -> Reading {
        let mut item = entry.made_for(self.size);
        item.qty = usual_qty(&item, name);
        if let Some(price) = entry.by_the_pound {
            let mut weighed = item.clone();
            stated.apply(self.rules, &mut weighed);
            let one = weighed.plain_weight(1);
            let pounds = one.and_then(|weight| weight.figure(Measure::Pounds));
            item.kind.value =
                pounds.map(|pounds| price.scaled(pounds.grains(), Number::whole(1).grains()));
        }
        Reading {
            found_with: entry.found_with,
            ..self.reading(item, Source::Catalogue)
        }
    }

    fn unfold(&self, kit: &Kit) -> Result<Item> {
        let mut pack = self.part_of(kit, &kit.container, 1)?;
        for (name, qty) in &kit.inside {
            pack.contents.push(self.part_of(kit, name, *qty)?.into());
        }
        for (name, qty) in &kit.outside {
            pack.outside.push(self.part_of(kit, name, *qty)?.into());
        }
        Ok(pack)
    }

    fn part_of(&self, kit: &Kit, name: &Name, qty: Qty) -> Result<Item> {
        let Some(entry) = self.rules.catalogue().entry(name) else {
            refuse!(
                NotFound,
                "{} holds {name}, which the catalogue lacks.",
                kit.name
            );
        };
        Ok(Item {
            qty,
            ..entry.made_for(self.size)
        })
    }
}

/// A plural such as "arrows" means the catalogue's whole lot.
fn usual_qty(item: &Item, name: &str) -> Qty {
    let lower = name.to_lowercase();
    let is_plural =
        names::words(name).len() < 4 && lower.split([' ', ',']).any(|word| word.ends_with('s'));
    if is_plural { item.kind.lot } else { 1 }
}

/// A thing that the catalogue lacks is treasure if it is given a value.
fn custom(rules: &Rules, name: &str, stated: Stated) -> Result<Item> {
    let mut item = Item::new(capitalised(name).parse()?);
    item.kind.weight = rules.usual_weight();
    if stated.value.is_some() {
        item.kind.role = Role::Treasure;
    }
    Ok(item)
}
