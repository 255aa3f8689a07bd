//! Gathers one character's things and coins into an import.

use super::shown::Shown;
use super::thing::Thing;
use super::values::{is_blank, pieces, quoted};
use crate::events::character::Tool;
use crate::events::{CharacterNotice, ImportNotice};
use crate::exchange::import::{Holder, Import, ImportRow, Placed};
use crate::exchange::limits::check_rows;
use crate::party::{Carrier, CarrierKind, Item, Money, Name, Place, Result, Role};
use crate::rules::{Rules, names};
use crate::wording::character::PARTY_INVENTORY;
use serde_json::Value;
use std::collections::HashMap;

/// Who has a thing that is in no container.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeper {
    Character,
    Party,
    /// It is the character's, but not carried.
    Stash,
    /// It lies on the Ground.
    Nobody,
    /// By the order in which they were added.
    Companion(usize),
}

impl Keeper {
    /// Among the import's holders.
    fn index(self) -> usize {
        match self {
            Self::Character => 0,
            Self::Party => 1,
            Self::Stash => 2,
            Self::Nobody => 3,
            Self::Companion(index) => 4 + index,
        }
    }
}

/// Where a file has an item. The ids are the file's own.
pub struct Whereabouts {
    pub keeper: Keeper,
    pub equipped: bool,
    pub id: Option<String>,
    pub parent: Option<String>,
}

impl Whereabouts {
    pub fn loose(keeper: Keeper) -> Self {
        Self {
            keeper,
            equipped: false,
            id: None,
            parent: None,
        }
    }
}

pub struct CharacterSheet<'a> {
    rules: &'a Rules,
    /// Fifth edition, whose coins include every tool's.
    fifth: Rules,
    notices: Vec<CharacterNotice>,
    rows: Vec<ImportRow>,
    companions: Vec<Carrier>,
    keys: HashMap<String, usize>,
    parents: Vec<(usize, String)>,
    recharged_at_other_times: Vec<Name>,
}

impl<'a> CharacterSheet<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self> {
        Ok(Self {
            rules,
            fifth: Rules::builtin("5e")?,
            notices: Vec::new(),
            rows: Vec::new(),
            companions: Vec::new(),
            keys: HashMap::new(),
            parents: Vec::new(),
            recharged_at_other_times: Vec::new(),
        })
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub fn report(&mut self, notice: CharacterNotice) {
        self.notices.push(notice);
    }

    pub fn rate(&self, code: &str) -> Option<Money> {
        self.fifth.coin(code).map(|coin| coin.value)
    }

    /// The ruleset's race for a name such as "Hill Dwarf".
    pub fn race(&self, name: &str) -> Option<Name> {
        let words = names::words(name);
        let races = self.rules.traits().races.into_iter();
        races
            .filter(|known| names::words(known).iter().all(|word| words.contains(word)))
            .max_by_key(|known| known.len())
    }

    /// An animal that has things of its own.
    pub fn companion(&mut self, animal: Carrier) -> Keeper {
        self.companions.push(animal);
        Keeper::Companion(self.companions.len() - 1)
    }

    /// Reports what could not be read of it.
    pub fn item_of(&mut self, thing: Thing) -> Item {
        let item = thing.item(self.rules);
        for unread in thing.doubts.0 {
            let item = item.name.clone();
            self.report(CharacterNotice::UnreadFigure { item, unread });
        }
        if item.recharge().is_some() && thing.uses.is_some_and(|uses| uses.returns_at_other_time) {
            self.recharged_at_other_times.push(item.name.clone());
        }
        item
    }

    /// Adds a row, and the coins of `purse` inside it if it is a container.
    pub fn add(&mut self, thing: Thing, mut whereabouts: Whereabouts, purse: &Value) -> Result<()> {
        let has_gifts = !thing.gifts.is_empty();
        let item = self.item_of(thing);
        if whereabouts.equipped && has_gifts && whereabouts.parent.take().is_some() {
            self.report(CharacterNotice::TakenOut(item.name.clone()));
        }
        let placed = match item.kind.role {
            Role::Shield if whereabouts.equipped => Placed::On(Place::Hands),
            _ if whereabouts.equipped => Placed::On(Place::Worn),
            // A pack goes on the back, unless that would set its powers to work.
            _ if item.kind.container.is_some() && item.powers().is_empty() => Placed::Unsaid,
            _ => Placed::On(Place::Carried),
        };
        let coins_go = match item.kind.container {
            Some(_) => Placed::In(self.rows.len()),
            None => Placed::On(Place::Carried),
        };
        self.push(item, placed, whereabouts)?;
        self.add_coins(purse, coins_go)
    }

    /// Adds a row at this place, unless it is in a container.
    pub fn put(&mut self, item: Item, place: Place, whereabouts: Whereabouts) -> Result<()> {
        self.push(item, Placed::On(place), whereabouts)
    }

    fn push(&mut self, item: Item, placed: Placed, whereabouts: Whereabouts) -> Result<()> {
        let index = self.rows.len();
        self.keys.extend(whereabouts.id.map(|id| (id, index)));
        self.parents
            .extend(whereabouts.parent.map(|parent| (index, parent)));
        let holder = whereabouts.keeper.index();
        self.rows.push(ImportRow {
            item,
            holder,
            placed,
        });
        check_rows(self.rows.len())
    }

    /// Adds coins of one kind.
    pub fn add_stack(&mut self, code: &str, count: &Value, whereabouts: Whereabouts) -> Result<()> {
        let stack = self.stack(code, count);
        stack.map_or(Ok(()), |stack| self.put(stack, Place::Carried, whereabouts))
    }

    /// Adds the coins of an object such as `{"gp": 5}`.
    fn add_coins(&mut self, purse: &Value, placed: Placed) -> Result<()> {
        let codes: Vec<_> = self
            .fifth
            .coins()
            .iter()
            .map(|coin| coin.code.clone())
            .collect();
        for code in codes {
            if let Some(stack) = self.stack(&code, &purse[&*code]) {
                self.push(stack, placed, Whereabouts::loose(Keeper::Character))?;
            }
        }
        Ok(())
    }

    /// None for no coins, and for a count that cannot be read, which is reported.
    fn stack(&mut self, code: &str, count: &Value) -> Option<Item> {
        let coin = self.fifth.coin(code)?;
        let qty = pieces(count);
        if qty.is_none() && !is_blank(count) {
            self.notices.push(CharacterNotice::UnreadCoins {
                coin: coin.code.clone(),
                text: quoted(count),
            });
        }
        let qty = qty.filter(|&qty| qty > 0)?;
        Some(match self.rules.coin(code) {
            Some(known) => known.stack(qty),
            None => {
                let mut foreign = coin.stack(qty);
                foreign.kind.value = Some(coin.value);
                foreign
            }
        })
    }

    /// `purse` has the carrier's loose coins.
    pub fn finish(mut self, carrier: Carrier, shown: Shown, purse: &Value) -> Result<Import> {
        self.add_coins(purse, Placed::On(Place::Carried))?;
        self.find_parents();
        if !self.recharged_at_other_times.is_empty() {
            let names = self.recharged_at_other_times;
            self.notices.push(CharacterNotice::RechargeAtDawn(names));
        }
        let mut import = Import::default();
        let notices = self.notices.into_iter();
        import.notes.extend(notices.map(ImportNotice::Character));
        import.holders = vec![
            Holder {
                carrier: Some(carrier),
                described: true,
                ..Holder::default()
            },
            Holder {
                carrier: Some(Carrier::new(PARTY_INVENTORY.parse()?, CarrierKind::Stash)),
                ..Holder::default()
            },
            Holder::default(),
            Holder::default(),
        ];
        import
            .holders
            .extend(self.companions.into_iter().map(|animal| Holder {
                carrier: Some(animal),
                ..Holder::default()
            }));
        import.nest(self.rows)?;
        // In the other tools a character carries all that they have.
        let uncarried = import.holders.remove(Keeper::Stash.index());
        import.uncarried = (shown.tool == Tool::Beyond).then_some(uncarried);
        import.shown = Some(shown);
        Ok(import)
    }

    fn find_parents(&mut self) {
        for (row, parent) in &self.parents {
            let row = &mut self.rows[*row];
            match self.keys.get(parent) {
                Some(&parent) => row.placed = Placed::In(parent),
                None => {
                    let name = row.item.name.clone();
                    self.notices.push(CharacterNotice::MissingContainer(name));
                }
            }
        }
    }
}
