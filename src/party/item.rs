//! A row of the inventory: a stack of equal things, which may hold others.

use super::error::Result;
use super::ids::ItemId;
use super::kind::{ItemKind, Role};
use super::limits::{MAX_QTY, Qty};
use super::list::{List, Listed};
use super::magic::{Charges, Power, Recharge};
use super::merge::{Clash, Merge, merge_field};
use super::name::Name;
use super::secrets::Secrets;
use super::state::ItemState;
use super::stored::is_default;
use super::text;
use super::weight::Weight;
use crate::refuse;
use std::sync::Arc;

pub type ItemList = List<Item>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub id: ItemId,
    pub name: Name,
    pub qty: Qty,
    pub kind: ItemKind,
    pub state: ItemState,
    /// Most things have none.
    pub secrets: Option<Box<Secrets>>,
    pub contents: ItemList,
    pub outside: ItemList,
}

impl Listed for Item {
    fn name(&self) -> &str {
        &self.name
    }

    fn depth(&self) -> u8 {
        Item::depth(self)
    }
}

impl Merge for Item {
    fn merge(&mut self, from: &Self, to: &Self) -> Result<(), Clash> {
        // The quantity and what it holds have steps of their own.
        let Self {
            name,
            kind,
            state,
            secrets,
            id: _,
            qty: _,
            contents: _,
            outside: _,
        } = self;
        merge_field(name, &from.name, &to.name)?;
        kind.merge(&from.kind, &to.kind)?;
        state.merge(&from.state, &to.state)?;
        secrets.merge(&from.secrets, &to.secrets)
    }
}

impl Item {
    pub fn new(name: Name) -> Self {
        Self::of_kind(name, ItemKind::default())
    }

    pub fn of_kind(name: Name, kind: ItemKind) -> Self {
        Self {
            id: ItemId::default(),
            name,
            qty: 1,
            kind,
            state: ItemState::default(),
            secrets: None,
            contents: ItemList::new(),
            outside: ItemList::new(),
        }
    }

    /// A copy that holds nothing.
    pub fn bare(&self) -> Self {
        Self {
            id: self.id,
            state: self.state.clone(),
            ..self.pieces(self.qty)
        }
    }

    /// `qty` of the same thing, not yet part of any party.
    pub fn pieces(&self, qty: Qty) -> Self {
        Self {
            qty,
            state: self.state.of_pieces(),
            secrets: self.secrets.clone(),
            ..Self::of_kind(self.name.clone(), self.kind.clone())
        }
    }

    /// What `qty` pieces weigh, before bulk or any rule.
    pub fn plain_weight(&self, qty: Qty) -> Option<Weight> {
        Some(self.kind.weight?.scaled(qty, self.kind.lot))
    }

    /// Restates the weight and value for a lot of another size.
    pub fn set_lot(&mut self, lot: Qty) {
        self.kind.weight = self.plain_weight(lot);
        self.kind.value = self
            .kind
            .value
            .map(|value| value.scaled(lot, self.kind.lot));
        self.kind.lot = lot;
    }

    /// The tags as forms and sheets show them.
    pub fn tag_line(&self) -> String {
        self.kind
            .tags
            .iter()
            .map(|tag| &**tag)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn holds_anything(&self) -> bool {
        !(self.contents.is_empty() && self.outside.is_empty())
    }

    pub fn is_hidden(&self) -> bool {
        self.secrets.as_ref().is_some_and(|secrets| secrets.hidden)
    }

    /// Its stand-in name, if it is not identified.
    pub fn looks(&self) -> Option<&Name> {
        self.secrets.as_ref()?.looks.as_ref()
    }

    /// What players call it.
    pub fn known_name(&self) -> &Name {
        self.looks().unwrap_or(&self.name)
    }

    pub fn change_secrets(&mut self, change: impl FnOnce(&mut Secrets)) {
        let mut secrets = self
            .secrets
            .take()
            .map_or_else(Secrets::default, |secrets| *secrets);
        change(&mut secrets);
        self.secrets = (!is_default(&secrets)).then(|| secrets.into());
    }

    /// Only equal things that hold nothing merge, and never a wand or a burning torch. So that
    /// stacking tells no secret, a GM's note is no bar to it, and unidentified things never do.
    pub fn stacks_with(&self, other: &Self) -> bool {
        let may_stack = |item: &Self| {
            !(item.is_individual() || item.holds_anything()) && item.looks().is_none()
        };
        let piece = |item: &Self| {
            let mut piece = item.pieces(1);
            piece.change_secrets(|secrets| *secrets = secrets.without_notes());
            piece
        };
        self.name == other.name
            && may_stack(self)
            && may_stack(other)
            && piece(self) == piece(other)
    }

    /// Whether one would do for the other, though one may be more used up.
    pub fn is_as_good_as(&self, other: &Self) -> bool {
        let unlit = |item: &Self| {
            let mut piece = item.pieces(1);
            piece.state.lit = false;
            piece.state.burns = None;
            piece.state.charges.take_if(|_| item.has_uses());
            piece
        };
        self.name == other.name
            && !(self.holds_anything() || other.holds_anything())
            && self.state.attuned == other.state.attuned
            && unlit(self) == unlit(other)
    }

    pub fn needs_attunement(&self) -> bool {
        self.kind
            .magic
            .as_ref()
            .is_some_and(|magic| magic.attunement)
    }

    pub fn powers(&self) -> &[Power] {
        self.kind.magic.as_ref().map_or(&[], |magic| &magic.powers)
    }

    pub fn recharge(&self) -> Option<Recharge> {
        self.kind.magic.as_ref()?.recharge
    }

    pub fn is_burning(&self) -> bool {
        self.state.lit && self.qty > 0
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Arc<Item>> {
        self.contents.iter().chain(&self.outside)
    }

    /// This item and everything that it holds, each container before its contents.
    pub fn and_contents(&self) -> impl Iterator<Item = &Item> {
        let mut first = Some(self);
        let mut rest = Vec::new();
        std::iter::from_fn(move || {
            let item = first.take().or_else(|| rest.pop())?;
            rest.extend(item.children().rev().map(Arc::as_ref));
            Some(item)
        })
    }

    /// Changes this item and everything that it holds.
    pub fn for_each_mut(&mut self, change: &mut impl FnMut(&mut Item)) {
        change(self);
        for list in [&mut self.contents, &mut self.outside] {
            list.for_each_mut(|child| child.for_each_mut(change));
        }
    }

    /// How many containers deep this item goes, itself included.
    pub fn depth(&self) -> u8 {
        let inner = self.contents.depth().max(self.outside.depth());
        inner.saturating_add(self.kind.container.is_some().into())
    }

    pub fn hangs_things(&self) -> bool {
        self.kind
            .container
            .as_ref()
            .is_some_and(|container| container.hung)
    }

    pub fn takes_lashings(&self) -> bool {
        let container = self.kind.container.as_ref();
        container.is_some_and(|container| container.outside)
    }

    pub fn ignores(&self) -> Option<Weight> {
        self.kind.container.as_ref()?.ignores
    }

    /// Armour for a mount.
    pub fn is_barding(&self) -> bool {
        self.kind.role == Role::Tack && self.kind.armour.is_some()
    }

    /// Whether its charges are the helpings or lightings of a supply, which is gone with the last.
    pub fn has_uses(&self) -> bool {
        let is_refilled = || {
            ["lantern", "lamp"]
                .iter()
                .any(|word| self.name.to_lowercase().contains(word))
        };
        let is_supply = || match self.kind.role {
            Role::Light => !is_refilled(),
            role => matches!(role, Role::Food | Role::Fuel),
        };
        self.state.charges.is_some() && self.kind.magic.is_none() && is_supply()
    }

    pub fn uses(&self) -> Option<Charges> {
        self.state.charges.filter(|_| self.has_uses())
    }

    /// How many times a row of food or fuel can be drawn on.
    pub fn helpings(&self) -> u64 {
        u64::from(self.qty) * u64::from(self.uses().map_or(1, Charges::left))
    }

    /// Whether the row has a history that another of its kind would not share.
    pub fn is_individual(&self) -> bool {
        let ItemState {
            charges,
            attuned,
            lit,
            burns,
            ..
        } = self.state;
        let counts_charges = charges.is_some_and(|charges| charges.spent() > 0 || !self.has_uses());
        counts_charges || attuned.is_some() || lit || burns.is_some()
    }

    pub fn is_magic_bag(&self) -> bool {
        self.kind
            .container
            .as_ref()
            .is_some_and(|container| container.is_magic())
    }

    /// "Torch ×7", "800 gp".
    pub fn label(&self) -> String {
        self.label_of(self.qty)
    }

    pub fn label_of(&self, qty: Qty) -> String {
        text::label(&self.name, self.kind.coin.as_deref(), qty)
    }

    /// Whether this container is made for things like another.
    pub fn admits(&self, item: &Self) -> bool {
        let container = self.kind.container.as_deref();
        let Some(container) = container.filter(|container| container.only.is_some()) else {
            return true;
        };
        container.made_for().any(|word| {
            item.name.to_lowercase().contains(&word.to_lowercase())
                || item.kind.tags.iter().any(|tag| tag.is(word))
        })
    }

    /// Checks this row's own figures against the limits of a save.
    pub fn check(&self) -> Result<()> {
        let name = &self.name;
        if name.is_empty() {
            refuse!(Invalid, "An item needs a name.");
        }
        if self.looks().is_some_and(|looks| looks.is_empty()) {
            refuse!(
                Invalid,
                "{name} needs a name to stand in for it, or none at all."
            );
        }
        if self.qty > MAX_QTY {
            refuse!(
                OverLimit,
                "{name}: a row holds at most 1,000,000,000. Start a second row elsewhere."
            );
        }
        if self.holds_anything() && self.kind.container.is_none() {
            refuse!(Invalid, "{name} holds things, so it must be a container.");
        }
        self.kind.check().map_err(|why| why.at(name))
    }
}
