//! The changes to make to an item. Flags and forms each fill one in.

use super::phrase::quantity;
use super::secrets_patch::SecretsPatch;
use super::typed::{self, name_unless_empty, small_number, unless_none};
use super::weighing::set_weight;
use crate::party::{
    Armour, ArmourClass, Charges, Container, Factor, Item, ItemKind, Magic, Measure, Minutes,
    Money, Name, Note, Qty, Recharge, Result, Role, Rounding, Size, Weight,
};
use crate::refuse;
use crate::rules::Rules;
use std::str::FromStr;

/// What is None stays as it is. An inner None makes a figure unknown, or takes a limit away.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ItemPatch {
    pub name: Option<Name>,
    pub qty: Option<Qty>,
    /// With this, `weight` and `value` are for the lot. Without, they are for one piece.
    pub lot: Option<Qty>,
    pub weight: Option<Option<Weight>>,
    pub value: Option<Option<Money>>,
    /// The catalogue entry to take figures from, before the others apply.
    pub like: Option<Name>,
    pub bulk: Option<Factor>,
    pub size: Option<Option<Size>>,
    pub hands: Option<u8>,
    pub role: Option<Role>,
    pub wear: Option<bool>,
    pub note: Option<Note>,
    pub tags: Option<Vec<Name>>,
    pub pinned: Option<bool>,
    pub handy: Option<bool>,
    pub charges: Option<Option<Charges>>,
    pub burns: Option<Option<Minutes>>,
    pub magic: MagicPatch,
    pub container: ContainerPatch,
    pub armour: ArmourPatch,
    pub secrets: SecretsPatch,
    pub rounded: Vec<Rounding>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContainerPatch {
    pub is_container: Option<bool>,
    pub holds: Option<Option<Weight>>,
    pub ignores: Option<Option<Weight>>,
    pub count: Option<Option<Qty>>,
    pub only: Option<Option<Name>>,
    pub weightless: Option<bool>,
    pub hung: Option<bool>,
    pub outside: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArmourPatch {
    pub class: Option<Option<ArmourClass>>,
    pub speed: Option<Option<u16>>,
    pub max_dex: Option<Option<i8>>,
    pub check: Option<Option<i8>>,
    pub strength: Option<Option<u8>>,
    pub slows: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MagicPatch {
    pub is_magic: Option<bool>,
    pub attunement: Option<bool>,
    pub recharge: Option<Option<Recharge>>,
}

/// The parts of a patch that are typed, and not chosen from a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemField {
    Name,
    Qty,
    Lot,
    Weight,
    Value,
    Like,
    Bulk,
    Note,
    Tags,
    Holds,
    Ignores,
    Count,
    Only,
    ArmourMove,
    MaxDex,
    Check,
    NeedsStrength,
    SpeedPenalty,
    Charges,
    Recharge,
    Burns,
    Looks,
    GmNote,
}

impl ItemField {
    /// Whether dice in it are rolled at once.
    pub fn is_amount(self) -> bool {
        matches!(
            self,
            Self::Qty | Self::Weight | Self::Value | Self::Charges | Self::Burns
        )
    }
}

impl ItemPatch {
    pub fn set(&mut self, field: ItemField, text: &str, rules: &Rules) -> Result<()> {
        let weight = |text: &str| rules.read_weight(text);
        let Self {
            container, armour, ..
        } = self;
        match field {
            ItemField::Name => self.name = Some(text.parse()?),
            ItemField::Qty => self.qty = Some(quantity(text)?),
            ItemField::Lot => self.lot = Some(quantity(text)?),
            ItemField::Weight => self.weight = Some(unless_none(text, weight)?),
            ItemField::Value => self.value = Some(typed::money_or_none(text, rules)?),
            ItemField::Like => self.like = name_unless_empty(text)?,
            ItemField::Bulk if rules.measure() == Measure::Bulk => {
                return self.set(ItemField::Weight, text, rules);
            }
            ItemField::Bulk => {
                let factor = unless_none(text.trim_start_matches(['x', '×']), str::parse)?;
                self.bulk = Some(factor.unwrap_or_default());
            }
            ItemField::Note => self.note = Some(text.parse()?),
            ItemField::Tags => {
                let tags = text
                    .split(',')
                    .filter_map(|tag| name_unless_empty(tag).transpose());
                self.tags = Some(tags.collect::<Result<_>>()?);
            }
            ItemField::Looks => self.secrets.looks = Some(name_unless_empty(text)?),
            ItemField::GmNote => self.secrets.gm_note = Some(text.parse()?),
            ItemField::Holds => container.holds = Some(unless_none(text, weight)?),
            ItemField::Ignores => container.ignores = Some(unless_none(text, weight)?),
            ItemField::Count => container.count = Some(unless_none(text, quantity)?),
            ItemField::Only => container.only = Some(name_unless_empty(text)?),
            ItemField::Charges => self.charges = Some(unless_none(text, str::parse)?),
            ItemField::Recharge => self.magic.recharge = Some(unless_none(text, str::parse)?),
            ItemField::Burns => self.burns = Some(unless_none(text, |text| rules.read_time(text))?),
            ItemField::ArmourMove => armour.speed = Some(small(text, "a move, such as 9")?),
            ItemField::MaxDex => armour.max_dex = Some(small(text, "a bonus, such as +3")?),
            ItemField::Check => armour.check = Some(small(text, "a penalty, such as -4")?),
            ItemField::NeedsStrength => {
                let strength = unless_none(text, |text| rules.read_strength(text))?;
                armour.strength = Some(strength.map(|strength| strength.score));
            }
            ItemField::SpeedPenalty => {
                let feet = small(text.trim_start_matches('-'), "a penalty, such as -5")?;
                armour.slows = Some(feet.unwrap_or(0));
            }
        }
        if matches!(
            field,
            ItemField::Weight | ItemField::Value | ItemField::Holds
        ) {
            self.rounded.extend(Rounding::all_in(text));
        }
        Ok(())
    }

    pub fn apply(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        let changes_figures = self.weight.is_some()
            || self.value.is_some()
            || self.like.is_some()
            || self.bulk.is_some()
            || self.lot.is_some()
            || self.charges.is_some()
            || self.burns.is_some()
            || self.magic != MagicPatch::default();
        if item.kind.coin.is_some() && changes_figures {
            refuse!(
                Impossible,
                "A coin's weight and value come from the rules, and change only with them."
            );
        }
        update(&mut item.name, &self.name);
        update(&mut item.qty, &self.qty);
        if let Some(like) = &self.like {
            let catalogue = rules.catalogue();
            make_like(
                item,
                catalogue
                    .figures_of(like)
                    .ok_or_else(|| catalogue.lacks(like))?,
            );
        }
        self.apply_figures(item, rules);
        update(&mut item.kind.bulk, &self.bulk);
        update(&mut item.kind.size, &self.size);
        update(&mut item.kind.hands, &self.hands);
        update(&mut item.kind.role, &self.role);
        update(&mut item.kind.wear, &self.wear);
        update(&mut item.kind.tags, &self.tags);
        item.state.as_found &= self.note.is_none();
        update(&mut item.state.note, &self.note);
        update(&mut item.state.pinned, &self.pinned);
        update(&mut item.state.handy, &self.handy);
        update(&mut item.state.charges, &self.charges);
        self.apply_burns(item)?;
        self.magic.apply(item);
        self.container.apply(&mut item.kind, rules.measure());

        let was_armour = item.kind.armour.is_some();
        self.armour.apply(&mut item.kind);
        if !was_armour
            && item.kind.armour.is_some()
            && !matches!(item.kind.role, Role::Shield | Role::Tack)
            && self.role.is_none()
        {
            item.kind.role = Role::Armour;
        }
        self.secrets.apply(item, rules)?;
        item.check()
    }

    /// Plain gear that is given a burning time is a light.
    fn apply_burns(&self, item: &mut Item) -> Result<()> {
        if self.burns == Some(Some(Minutes::ZERO)) {
            refuse!(
                Invalid,
                "A light burns for a minute or more. Use it up, or douse it."
            );
        }
        update(&mut item.state.burns, &self.burns);
        if matches!(self.burns, Some(Some(_)))
            && self.role.is_none()
            && matches!(item.kind.role, Role::Gear | Role::Treasure)
        {
            item.kind.role = Role::Light;
        }
        Ok(())
    }

    fn apply_figures(&self, item: &mut Item, rules: &Rules) {
        if let Some(lot) = self.lot.filter(|&lot| lot != item.kind.lot) {
            item.set_lot(lot);
        }
        let pieces = if self.lot.is_some() { 1 } else { item.kind.lot };
        if let Some(weight) = self.weight {
            set_weight(rules, item, weight.map(|weight| weight.scaled(pieces, 1)));
        }
        let Some(value) = self.value else { return };
        // As in "ruby worth 500gp", an unlisted thing that is given a value is treasure.
        let is_first_value = item.kind.value.is_none() && value.is_some();
        let is_plain = item.kind.role == Role::Gear && item.kind.container.is_none();
        if is_first_value
            && is_plain
            && self.like.is_none()
            && rules.catalogue().find(&item.name).is_none()
        {
            item.kind.role = Role::Treasure;
        }
        item.kind.value = value.map(|value| value.scaled(pieces, 1));
    }
}

fn small<T: FromStr>(text: &str, what: &str) -> Result<Option<T>> {
    unless_none(text, |text| small_number(text, what))
}

pub(super) fn update<T: Clone>(field: &mut T, change: &Option<T>) {
    if let Some(new) = change {
        field.clone_from(new);
    }
}

pub(super) fn update_weight(
    field: &mut Option<Weight>,
    change: Option<Option<Weight>>,
    measure: Measure,
) {
    if let Some(new) = change {
        *field = Weight::restated(*field, new, measure);
    }
}

/// Takes over all that bears on encumbrance, and any magic. What holds things stays a container.
fn make_like(item: &mut Item, like: Item) {
    item.state.charges = item.state.charges.or(like.state.charges);
    let own_container = item.kind.container.take().filter(|_| item.holds_anything());
    item.kind = ItemKind {
        weight: like
            .plain_weight(item.kind.lot)
            .map(|weight| weight.or(item.kind.weight)),
        container: like.kind.container.clone().or(own_container),
        lot: item.kind.lot,
        value: item.kind.value,
        coin: None,
        magic: like.kind.magic.clone().or(item.kind.magic.take()),
        tags: item.kind.tags.clone(),
        ..like.kind
    };
}

impl ContainerPatch {
    fn apply(&self, kind: &mut ItemKind, measure: Measure) {
        let mut container = kind.container.clone().unwrap_or_default();
        let passes = self
            .weightless
            .map(|on| if on { Factor::ZERO } else { Factor::ONE });
        update_weight(&mut container.holds, self.holds, measure);
        update_weight(&mut container.ignores, self.ignores, measure);
        update(&mut container.count, &self.count);
        update(&mut container.only, &self.only);
        update(&mut container.hung, &self.hung);
        update(&mut container.outside, &self.outside);
        update(&mut container.passes, &passes);
        let seems_one = kind.container.is_some() || *container != Container::default();
        kind.container = self.is_container.unwrap_or(seems_one).then_some(container);
    }
}

impl MagicPatch {
    fn apply(&self, item: &mut Item) {
        let mut magic = item.kind.magic.clone().unwrap_or_default();
        update(&mut magic.attunement, &self.attunement);
        update(&mut magic.recharge, &self.recharge);
        let seems_so = item.kind.magic.is_some() || *magic != Magic::default();
        item.kind.magic = self.is_magic.unwrap_or(seems_so).then_some(magic);
        if !item.needs_attunement() {
            item.state.attuned = None;
        }
    }
}

impl ArmourPatch {
    fn apply(&self, kind: &mut ItemKind) {
        let mut armour = kind.armour.unwrap_or_default();
        update(&mut armour.speed, &self.speed);
        update(&mut armour.max_dex, &self.max_dex);
        update(&mut armour.strength, &self.strength);
        update(&mut armour.slows, &self.slows);
        if let Some(check) = self.check {
            armour.check = -check.unwrap_or(0).saturating_abs();
        }
        let seems_one = kind.armour.is_some() || armour != Armour::default();
        let class = self.class.unwrap_or(seems_one.then_some(armour.class));
        kind.armour = class.map(|class| Armour { class, ..armour });
    }
}
