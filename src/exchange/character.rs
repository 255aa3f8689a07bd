//! What the readers of other tools' JSON characters have in common.

use super::import::{Holder, Import, Placed, Row, check_rows};
use crate::actions::items::set_weight;
use crate::party::{
    Armour, ArmourClass, Body, Carrier, CarrierKind, Item, Money, Name, Number, Place, Qty, Result,
    Role, Weight,
};
use crate::rules::{Coin, Rules, names};
use serde_json::Value;
use std::collections::HashMap;

/// A figure that a file gives as a number or as text. None if it gives none.
pub fn number(json: &Value) -> Result<Option<Number>> {
    match (json.as_f64(), json.as_str()) {
        (Some(figure), _) => format!("{figure:.8}").parse().map(Some),
        (_, Some(text)) if !text.trim().is_empty() => text.parse().map(Some),
        _ => Ok(None),
    }
}

pub fn whole<T: TryFrom<i128>>(json: &Value) -> Option<T> {
    number(json)
        .ok()??
        .count_of(Number::whole(1))
        .try_into()
        .ok()
}

pub fn list(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number that stands for something, whether it is written as a number or as text.
pub fn code(json: &Value) -> Option<i64> {
    json.as_f64()
        .or_else(|| json.as_str()?.parse().ok())
        .map(|code| code as i64)
}

/// An id, which may be any text or a number.
pub fn key(json: &Value) -> Option<String> {
    json.as_str()
        .map(String::from)
        .or_else(|| Some(code(json)?.to_string()))
        .filter(|key| !key.is_empty())
}

pub struct Sheet<'a> {
    pub rules: &'a Rules,
    pub import: Import,
    /// Fifth edition, whose coins both tools use.
    fifth: Rules,
    rows: Vec<Row>,
    keys: HashMap<String, usize>,
    parents: Vec<(usize, String)>,
}

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a Rules, name: &Value, mut body: Body, race: Option<&str>) -> Result<Self> {
        let name: Name = name
            .as_str()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or("Unnamed")
            .parse()?;
        let words = names::words(race.unwrap_or_default());
        let known = rules
            .traits()
            .races
            .into_iter()
            .filter(|known| names::words(known).iter().all(|word| words.contains(word)));
        body.race = known.max_by_key(|known| known.len());
        let mut import = Import::default();
        import.notes.extend(
            body.strength
                .and_then(|strength| rules.check_strength(strength).err())
                .map(|why| format!("{why} The nearest counts.")),
        );
        import.holders.push(Holder {
            carrier: Some(Carrier {
                body,
                ..Carrier::new(name, CarrierKind::Character)
            }),
            described: true,
            items: Vec::new(),
        });
        let (rows, keys, parents) = Default::default();
        Ok(Self {
            rules,
            import,
            fifth: Rules::builtin("5e")?,
            rows,
            keys,
            parents,
        })
    }

    /// An item under the file's name and with the file's figures, each for `lot` pieces.
    /// The catalogue supplies the rest.
    pub fn item(
        &self,
        name: &str,
        qty: Qty,
        lot: Qty,
        weight: Option<Weight>,
        value: Option<Money>,
    ) -> Result<Item> {
        let name: Name = name.parse()?;
        let mut item = match self.rules.catalogue().entry(&name) {
            Some(entry) => {
                let listed = &entry.item;
                let mut item = Item {
                    name,
                    ..listed.bare()
                };
                item.kind.weight = listed.plain_weight(lot);
                item
            }
            None => Item::new(name),
        };
        (item.qty, item.kind.lot, item.kind.value) = (qty, lot, value);
        if weight.is_some() {
            set_weight(self.rules, &mut item, weight);
        }
        Ok(item)
    }

    /// Takes the file's word on what is armour, and keeps the catalogue's figures where it agrees.
    pub fn dress(item: &mut Item, kind: Option<(Role, ArmourClass)>, strength: Option<u8>) {
        match kind {
            Some((role, class)) => {
                let listed = item.kind.armour.filter(|_| item.kind.role == role);
                let armour = listed.unwrap_or(Armour {
                    class,
                    ..Armour::default()
                });
                (item.kind.role, item.kind.armour) = (
                    role,
                    Some(Armour {
                        strength: strength.filter(|&s| s > 0).or(armour.strength),
                        ..armour
                    }),
                );
            }
            None if item.kind.armour.take().is_some() => item.kind.role = Role::Gear,
            None => {}
        }
    }

    pub fn rate(&self, code: &str) -> Option<Money> {
        self.fifth.coin(code).map(|coin| coin.value)
    }

    pub fn add(
        &mut self,
        item: Item,
        holder: usize,
        equipped: bool,
        id: Option<String>,
        parent: Option<String>,
    ) -> Result<usize> {
        item.check()?;
        check_rows(self.rows.len() + 1)?;
        let placed = match item.kind.role {
            Role::Shield if equipped => Placed::On(Place::Hands),
            _ if equipped => Placed::On(Place::Worn),
            // These tools do not ask for a backpack to be equipped.
            _ if item.kind.container.is_some() => Placed::Unsaid,
            _ => Placed::On(Place::Carried),
        };
        let index = self.rows.len();
        self.keys.extend(id.map(|id| (id, index)));
        self.parents.extend(parent.map(|parent| (index, parent)));
        self.rows.push(Row {
            item,
            holder,
            placed,
        });
        Ok(index)
    }

    /// Adds the coins of an object such as `{"gp": 5}`, loose or in the row `inside`.
    pub fn add_coins(&mut self, purse: &Value, inside: Option<usize>) -> Result<()> {
        for coin in self.fifth.coins() {
            let Some(count) = number(&purse[&*coin.code])
                .map_err(|why| why.at(&coin.code))?
                .filter(|&count| count > Number::ZERO)
            else {
                continue;
            };
            let qty = crate::actions::phrase::quantity(&count.decimal())
                .map_err(|why| why.at(&coin.code))?;
            let foreign = || {
                let mut stack = coin.stack(qty);
                stack.kind.value = Some(coin.value);
                stack
            };
            let item = self
                .rules
                .coin(&coin.code)
                .map_or_else(foreign, |known: &Coin| known.stack(qty));
            self.rows.push(Row {
                item,
                holder: 0,
                placed: inside.map_or(Placed::On(Place::Carried), Placed::In),
            });
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Import> {
        for (row, parent) in self.parents {
            match self.keys.get(&parent) {
                Some(&parent) => self.rows[row].placed = Placed::In(parent),
                None => self.import.notes.push(format!(
                    "{} is in a container that the file lacks, so it arrives loose.",
                    self.rows[row].item.name
                )),
            }
        }
        self.import.nest(self.rows)?;
        Ok(self.import)
    }
}
