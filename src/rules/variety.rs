//! What turns any weapon or armour into a special one: "+1", "mithral", "of wounding".

use crate::party::is_default;
use crate::party::{Armour, ArmourClass, Dice, Factor, ItemKind, Magic, Money, Name, Size};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variety {
    /// What it is called when no base thing is named: "Flame tongue", "Armour of resistance".
    pub name: Name,
    /// The words that show it in a longer name, if they are not the whole of `name`.
    #[serde(default)]
    mark: Option<Name>,
    /// The base thing when none is named. It goes with anything of the same role.
    pub(super) usual: Name,
    /// It goes only with armour of this class.
    #[serde(default)]
    class: Option<ArmourClass>,
    /// What it adds to the price of one piece.
    #[serde(default)]
    pub adds: Option<Money>,
    /// That price is all: the base thing's own is not added to it.
    #[serde(default)]
    covers_base: bool,
    #[serde(default)]
    magic: Option<Box<Magic>>,
    /// Or the dice for them.
    #[serde(default)]
    pub(super) found_with: Option<Dice>,
    #[serde(default)]
    weight: Factor,
    #[serde(default)]
    eases: Easing,
    #[serde(default)]
    size: Option<Size>,
}

/// How much less armour hinders its wearer.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Easing {
    /// It counts as one class lighter.
    class: bool,
    /// It asks for no Strength.
    strength: bool,
    max_dex: i8,
    check: i8,
}

impl Variety {
    pub(super) fn mark(&self) -> &str {
        self.mark.as_ref().unwrap_or(&self.name)
    }

    /// Magic that is more than a bonus.
    pub(super) fn is_named_magic(&self) -> bool {
        self.magic.is_some() && !self.mark().starts_with('+')
    }

    pub(super) fn suits(&self, base: &ItemKind, usual: &ItemKind) -> bool {
        let class = base.armour.map(|armour| armour.class);
        base.role == usual.role && self.class.is_none_or(|wanted| class == Some(wanted))
    }

    /// Changes a thing that was made from `base`, perhaps after other varieties have.
    pub(super) fn apply(&self, kind: &mut ItemKind, base: &ItemKind) {
        kind.weight = kind.weight.map(|weight| weight * self.weight);
        kind.size = self.size.or(kind.size);
        if self.covers_base && kind.magic.is_none() {
            kind.value = kind.value.zip(base.value).map(|(value, base)| value - base);
        }
        kind.value = kind
            .value
            .zip(self.adds)
            .map(|(value, adds)| value + adds.scaled(kind.lot, 1));
        if self.magic.is_some() && kind.magic.as_deref().is_none_or(is_default) {
            kind.magic.clone_from(&self.magic);
        }
        if let (Some(armour), Some(plain)) = (&mut kind.armour, base.armour) {
            self.eases.apply(armour, plain);
        }
    }
}

impl Easing {
    /// Two easings do not add up: mithral armour is masterwork already.
    fn apply(&self, armour: &mut Armour, plain: Armour) {
        if self.class {
            armour.class = match plain.class {
                ArmourClass::Heavy => ArmourClass::Medium,
                ArmourClass::Medium | ArmourClass::Light => ArmourClass::Light,
            };
        }
        if self.strength {
            armour.strength = None;
        }
        armour.max_dex = armour
            .max_dex
            .max(plain.max_dex.map(|most| most + self.max_dex));
        armour.check = armour.check.max((plain.check + self.check).min(0));
    }
}
