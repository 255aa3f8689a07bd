//! From a name to an item, through the coins and the catalogue.

use super::reader::Reader;
use super::reading::{Reading, Source};
use super::stated::Stated;
use crate::party::text::capitalised;
use crate::party::{Item, Name, Qty, Result, Role};
use crate::refuse;
use crate::rules::{Entry, Found, Kit, names};

impl Reader<'_> {
    /// The thing of this name, with what was said of it in place of the catalogue's figures.
    pub fn named(&self, name: &str, stated: Stated) -> Result<Reading> {
        if let Some(coin) = self.rules.coin(name) {
            let item = coin.stack(stated.qty.unwrap_or(1));
            return Ok(Reading {
                price: self.rules.value(&item),
                item,
                source: Source::Coins,
            });
        }
        let mut kit_price = None;
        let (mut item, source) = match self.rules.catalogue().find(name) {
            Some(Found::Item(entry)) => (self.listed(entry, name), Source::Catalogue),
            Some(Found::KindOf(entry)) => {
                let mut item = entry.made_for(self.size);
                item.name = entry.kind_called(name)?;
                item.kind.value = None;
                (item, Source::Like(entry.item.name.clone()))
            }
            Some(Found::Kit(_)) if stated.qty.is_some_and(|qty| qty != 1) => {
                refuse!(Invalid, "Add packs one at a time.")
            }
            Some(Found::Kit(kit)) => {
                kit_price = kit.price;
                (self.unfold(kit)?, Source::Catalogue)
            }
            Some(Found::Beast(_)) | None => (custom(name, stated)?, Source::Custom),
        };
        stated.apply(self.rules, &mut item);
        item.check()?;
        Ok(Reading {
            price: kit_price.or(self.rules.value(&item)),
            item,
            source,
        })
    }

    /// Like [`Self::named`], but a thing that the catalogue calls something else keeps its name.
    pub fn named_as_written(&self, name: &str, stated: Stated) -> Result<Item> {
        let mut item = self.named(name, stated)?.item;
        if item.kind.coin.is_none() && !item.holds_anything() && !names::same(name, &item.name) {
            item.name = name.parse()?;
        }
        Ok(item)
    }

    /// A plural such as "arrows" means the catalogue's whole lot.
    fn listed(&self, entry: &Entry, name: &str) -> Item {
        let mut item = entry.made_for(self.size);
        let lower = name.to_lowercase();
        let is_plural =
            names::words(name).len() < 4 && lower.split([' ', ',']).any(|word| word.ends_with('s'));
        item.qty = if is_plural { item.kind.lot } else { 1 };
        item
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

/// A thing that the catalogue lacks is treasure if it is given a value.
fn custom(name: &str, stated: Stated) -> Result<Item> {
    let mut item = Item::new(capitalised(name).parse()?);
    if stated.value.is_some() {
        item.kind.role = Role::Treasure;
    }
    Ok(item)
}
