//! The flags that describe an item. Whatever a form can set, these can.

use super::toggle::Toggle;
use crate::actions::item_patch::{ArmourPatch, ContainerPatch, ItemField, ItemPatch, MagicPatch};
use crate::actions::secrets_patch::SecretsPatch;
use crate::actions::{Cup, typed};
use crate::party::{Result, Role};
use crate::rules::Rules;
use clap::Args;

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct ItemFlags {
    /// How many
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    qty: Option<String>,
    /// The weight, Bulk or slots of one, or of the lot with --lot; ? if unknown
    #[arg(long, alias = "slots", value_name = "W", allow_hyphen_values = true)]
    weight: Option<String>,
    /// The value of one, or of the lot with --lot; ? if unknown
    #[arg(long, value_name = "V", allow_hyphen_values = true)]
    value: Option<String>,
    /// How many pieces the weight and value are for
    #[arg(long, value_name = "N")]
    lot: Option<String>,
    /// Encumber like this catalogue entry
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
    /// Multiplies the weight of an awkward thing; in a game of Bulk, the same as --weight
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    bulk: Option<String>,
    /// The size of creature that it is made for, in a game of Bulk
    #[arg(long)]
    size: Option<String>,
    /// The hands that it takes to hold
    #[arg(long, value_name = "N")]
    hands: Option<u8>,
    /// What the rules take it for
    #[arg(long, ignore_case = true)]
    role: Option<Role>,
    /// It is worn as a rule, like a belt or a cloak
    #[arg(long, toggle = true)]
    wear: Option<bool>,
    /// A note, which `find` searches
    #[arg(long, allow_hyphen_values = true)]
    note: Option<String>,
    /// Tags, separated by commas
    #[arg(long, alias = "tag")]
    tags: Vec<String>,
    /// Plans leave it where it is
    #[arg(long, toggle = true)]
    pinned: Option<bool>,
    /// Plans keep it within reach
    #[arg(long, toggle = true)]
    handy: Option<bool>,
    /// It is magic
    #[arg(long, toggle = true)]
    magic: Option<bool>,
    /// It works only for whoever is attuned to it
    #[arg(long, alias = "invested", toggle = true)]
    attunement: Option<bool>,
    /// Its charges: 7, or 3/7 if some are spent, or none
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    charges: Option<String>,
    /// The charges that return at each dawn: dice such as 1d6+1, or all, or none
    #[arg(long, value_name = "DICE", allow_hyphen_values = true)]
    recharge: Option<String>,
    /// The time that a light has left, such as 20min
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    burns: Option<String>,
    /// Players do not see it. Only at the top of a stash
    #[arg(long, toggle = true)]
    hidden: Option<bool>,
    /// It is not identified, and players know it by this name
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    looks: Option<String>,
    /// The same, with a name that goes by its kind
    #[arg(long, toggle = true)]
    unidentified: Option<bool>,
    /// A note that only GMs see
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    gm_note: Option<String>,
    /// It holds things, with no limit unless one is given
    #[arg(long, toggle = true)]
    container: Option<bool>,
    /// The weight that it holds
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    holds: Option<String>,
    /// How much of what it holds does not count while it is worn, in a game of Bulk
    #[arg(long, value_name = "W")]
    ignores: Option<String>,
    /// The number of things that it holds
    #[arg(long, value_name = "N")]
    count: Option<String>,
    /// It holds only things with this word in their name, or one of several with commas between
    #[arg(long, value_name = "WORD")]
    only: Option<String>,
    /// Its contents weigh nothing
    #[arg(long, toggle = true)]
    weightless: Option<bool>,
    /// Things hang from it, as from a belt
    #[arg(long, toggle = true)]
    hung: Option<bool>,
    /// Gear can be lashed to its outside
    #[arg(long, toggle = true)]
    outside: Option<bool>,
    /// Its class as armour: light, medium or heavy (non-bulky, fairly-bulky, bulky), or none
    #[arg(long, alias = "armor", value_name = "CLASS")]
    armour: Option<String>,
    /// The armour's own move
    #[arg(long, value_name = "N")]
    armour_move: Option<String>,
    /// The armour's max Dex bonus
    #[arg(long, value_name = "N")]
    max_dex: Option<String>,
    /// The armour's check penalty
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    check: Option<String>,
    /// The Strength that the armour asks for
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    needs_str: Option<String>,
    /// What the armour takes off its wearer's speed, in a game of Bulk
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    speed_penalty: Option<String>,
}

impl ItemFlags {
    /// Any but `--hidden` and `--unidentified` describes just one thing.
    pub fn may_be_for_a_list(&self) -> bool {
        *self
            == Self {
                hidden: self.hidden,
                unidentified: self.unidentified,
                ..Self::default()
            }
    }

    pub fn patch(&self, rules: &Rules, cup: &mut Cup) -> Result<ItemPatch> {
        let mut patch = self.chosen()?;
        let tags = (!self.tags.is_empty()).then(|| self.tags.join(","));
        let typed = [
            (ItemField::Qty, &self.qty),
            (ItemField::Weight, &self.weight),
            (ItemField::Value, &self.value),
            (ItemField::Lot, &self.lot),
            (ItemField::Like, &self.like),
            (ItemField::Bulk, &self.bulk),
            (ItemField::Note, &self.note),
            (ItemField::Tags, &tags),
            (ItemField::Charges, &self.charges),
            (ItemField::Recharge, &self.recharge),
            (ItemField::Burns, &self.burns),
            (ItemField::Looks, &self.looks),
            (ItemField::GmNote, &self.gm_note),
            (ItemField::Holds, &self.holds),
            (ItemField::Ignores, &self.ignores),
            (ItemField::Count, &self.count),
            (ItemField::Only, &self.only),
            (ItemField::ArmourMove, &self.armour_move),
            (ItemField::MaxDex, &self.max_dex),
            (ItemField::Check, &self.check),
            (ItemField::NeedsStrength, &self.needs_str),
            (ItemField::SpeedPenalty, &self.speed_penalty),
        ];
        for (field, text) in typed {
            match text {
                Some(text) if field.is_amount() => {
                    patch.set(field, &cup.roll_figure(text)?, rules)?
                }
                Some(text) => patch.set(field, text, rules)?,
                None => {}
            }
        }
        Ok(patch)
    }

    /// The flags that choose from a list.
    fn chosen(&self) -> Result<ItemPatch> {
        let class = self
            .armour
            .as_deref()
            .map(|class| typed::unless_none(class, typed::choice));
        let size = self
            .size
            .as_deref()
            .map(|size| typed::unless_none(size, typed::choice));
        Ok(ItemPatch {
            size: size.transpose()?,
            hands: self.hands,
            role: self.role,
            wear: self.wear,
            pinned: self.pinned,
            handy: self.handy,
            secrets: SecretsPatch {
                hidden: self.hidden,
                unidentified: self.unidentified,
                ..SecretsPatch::default()
            },
            magic: MagicPatch {
                is_magic: self.magic,
                attunement: self.attunement,
                ..MagicPatch::default()
            },
            container: ContainerPatch {
                is_container: self.container,
                weightless: self.weightless,
                hung: self.hung,
                outside: self.outside,
                ..ContainerPatch::default()
            },
            armour: ArmourPatch {
                class: class.transpose()?,
                ..ArmourPatch::default()
            },
            ..ItemPatch::default()
        })
    }
}
