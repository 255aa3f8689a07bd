//! The flags that describe an item or a body. Whatever a form can set, these can.

use crate::actions::items::set_weight;
use crate::actions::phrase::quantity;
use crate::party::text::excerpt;
use crate::party::{Armour, Carrier, Container, Factor, Item, Result, Role, Unit};
use crate::rules::Rules;
use crate::{refusal, refuse};
use clap::builder::BoolishValueParser;
use clap::{Arg, Args, ValueEnum};
use std::str::FromStr;

/// Makes a flag that is on when bare, and that `=no` turns off.
pub trait Toggle {
    fn toggle(self, on: bool) -> Self;
}

impl Toggle for Arg {
    fn toggle(self, _: bool) -> Self {
        let bare = self
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("yes");
        bare.value_name("yes|no")
            .value_parser(BoolishValueParser::new())
            .hide_possible_values(true)
    }
}

/// The word that a flag takes for a choice.
pub fn word_for(choice: &impl ValueEnum) -> String {
    choice
        .to_possible_value()
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}

/// Reads a flag's text, unless it is one of the words for "nothing".
pub fn unless_none<T>(text: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    match text.trim().to_lowercase().as_str() {
        "" | "?" | "none" | "unknown" | "usual" => Ok(None),
        _ => read(text.trim()).map(Some),
    }
}

/// Sets a field if its flag was given.
pub fn set<T>(
    field: &mut Option<T>,
    flag: &Option<String>,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<()> {
    if let Some(text) = flag {
        *field = unless_none(text, read)?;
    }
    Ok(())
}

fn set_list<T>(
    field: &mut Vec<T>,
    flags: &[String],
    separator: char,
    read: impl Fn(&str) -> Result<T>,
) -> Result<()> {
    if !flags.is_empty() {
        let parts = flags.iter().flat_map(|flag| flag.split(separator));
        *field = parts
            .filter_map(|part| unless_none(part, &read).transpose())
            .collect::<Result<_>>()?;
    }
    Ok(())
}

pub fn small<T: FromStr>(what: &'static str) -> impl Fn(&str) -> Result<T> {
    move |text| {
        text.parse()
            .map_err(|_| refusal!(Invalid, "\"{}\" is not {what}.", excerpt(text)))
    }
}

fn choice<T: ValueEnum>(text: &str) -> Result<T> {
    let choices = || {
        T::value_variants()
            .iter()
            .map(word_for)
            .collect::<Vec<_>>()
            .join(", ")
    };
    T::from_str(text, true).map_err(|_| {
        refusal!(
            Invalid,
            "\"{}\" is not a choice here. Choose from {}.",
            excerpt(text),
            choices()
        )
    })
}

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct ItemFlags {
    /// How many
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    qty: Option<String>,
    /// The weight of one, or of the lot with --lot; ? if unknown
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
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
    /// Multiplies the weight of an awkward thing
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    bulk: Option<String>,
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
    /// It holds things, with no limit unless one is given
    #[arg(long, toggle = true)]
    container: Option<bool>,
    /// The weight that it holds
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    holds: Option<String>,
    /// The number of things that it holds
    #[arg(long, value_name = "N")]
    count: Option<String>,
    /// It holds only things with this word in their name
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
    #[arg(long, value_name = "N")]
    needs_str: Option<String>,
}

impl ItemFlags {
    pub fn apply(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        if item.kind.coin.is_some()
            && [&self.weight, &self.value, &self.like, &self.bulk, &self.lot]
                .iter()
                .any(|flag| flag.is_some())
        {
            refuse!(
                Invalid,
                "A coin's weight and value come from the rules. Change those with `rules`."
            );
        }
        if let Some(name) = self.like.as_deref().filter(|name| !name.trim().is_empty()) {
            let like = &rules.catalogue().listed(name)?.item;
            item.kind.weight = like.plain_weight(item.kind.lot);
            (
                item.kind.bulk,
                item.kind.hands,
                item.kind.role,
                item.kind.wear,
                item.kind.armour,
            ) = (
                like.kind.bulk,
                like.kind.hands,
                like.kind.role,
                like.kind.wear,
                like.kind.armour,
            );
            item.kind.container = like.kind.container.clone().or(item
                .kind
                .container
                .take()
                .filter(|_| item.holds_anything()));
        }
        item.qty = self.qty.as_deref().map_or(Ok(item.qty), quantity)?;
        let lot = self.lot.as_deref().map(quantity).transpose()?;
        if let Some(lot) = lot.filter(|&lot| lot != item.kind.lot) {
            item.set_lot(lot);
        }
        let pieces = if lot.is_some() { 1 } else { item.kind.lot };
        let (mut weight, unvalued) = (item.kind.weight, item.kind.value.is_none());
        set(&mut weight, &self.weight, |text| {
            Ok(rules.unit().read(text)?.scaled(pieces, 1))
        })?;
        set_weight(rules, item, weight);
        set(&mut item.kind.value, &self.value, |text| {
            Ok(rules.read_money(text)?.scaled(pieces, 1))
        })?;
        // As in "ruby worth 500gp", an unlisted thing that is given a value is treasure.
        if unvalued
            && item.kind.value.is_some()
            && item.kind.role == Role::Gear
            && item.kind.container.is_none()
            && self.like.is_none()
            && rules.catalogue().find(&item.name).is_none()
        {
            item.kind.role = Role::Treasure;
        }
        if let Some(bulk) = &self.bulk {
            item.kind.bulk =
                unless_none(bulk.trim_start_matches(['x', '×']), str::parse)?.unwrap_or_default();
        }
        item.kind.hands = self.hands.unwrap_or(item.kind.hands);
        item.kind.role = self.role.unwrap_or(item.kind.role);
        item.kind.wear = self.wear.unwrap_or(item.kind.wear);
        item.state.pinned = self.pinned.unwrap_or(item.state.pinned);
        item.state.handy = self.handy.unwrap_or(item.state.handy);
        item.state.note = self
            .note
            .as_deref()
            .map_or(Ok(item.state.note.clone()), str::parse)?;
        set_list(&mut item.kind.tags, &self.tags, ',', str::parse)?;
        self.apply_container(item, rules)?;
        self.apply_armour(item)?;
        item.check()
    }

    fn apply_container(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        let mut container = item.kind.container.clone().unwrap_or_default();
        set(&mut container.holds, &self.holds, |text| {
            rules.unit().read(text)
        })?;
        set(&mut container.count, &self.count, quantity)?;
        set(&mut container.only, &self.only, str::parse)?;
        container.hung = self.hung.unwrap_or(container.hung);
        container.outside = self.outside.unwrap_or(container.outside);
        container.passes = self.weightless.map_or(container.passes, |on| {
            if on { Factor::ZERO } else { Factor::ONE }
        });
        let is_container = self
            .container
            .unwrap_or(item.kind.container.is_some() || *container != Container::default());
        item.kind.container = is_container.then_some(container);
        Ok(())
    }

    fn apply_armour(&self, item: &mut Item) -> Result<()> {
        let mut class = item.kind.armour.map(|armour| armour.class);
        set(&mut class, &self.armour, choice)?;
        let mut armour = item.kind.armour.unwrap_or_default();
        let mut check = Some(armour.check);
        set(
            &mut armour.speed,
            &self.armour_move,
            small("a move, such as 9"),
        )?;
        set(
            &mut armour.max_dex,
            &self.max_dex,
            small("a bonus, such as +3"),
        )?;
        set(
            &mut armour.strength,
            &self.needs_str,
            small("a Strength, such as 15"),
        )?;
        set(&mut check, &self.check, small("a penalty, such as -4"))?;
        armour.check = -check.unwrap_or(0).saturating_abs();
        let class = class
            .or((self.armour.is_none() && armour != Armour::default()).then_some(armour.class));
        if item.kind.armour.is_none()
            && class.is_some()
            && item.kind.role != Role::Shield
            && self.role.is_none()
        {
            item.kind.role = Role::Armour;
        }
        item.kind.armour = class.map(|class| Armour { class, ..armour });
        Ok(())
    }
}

#[derive(Clone, Debug, Default, Args)]
pub struct BodyFlags {
    /// Strength, such as 14 or 18/40 [default: 10]
    #[arg(
        long = "str",
        alias = "strength",
        value_name = "N",
        allow_hyphen_values = true
    )]
    strength: Option<String>,
    /// Labelled, temporary changes to Strength: "rage +4, gauntlets =19", or none
    #[arg(long, value_name = "CHANGE", allow_hyphen_values = true)]
    boost: Vec<String>,
    /// Fine, diminutive, tiny, small, medium, large, huge, gargantuan or colossal
    #[arg(long)]
    size: Option<String>,
    /// Goes on four legs
    #[arg(long, toggle = true)]
    quadruped: Option<bool>,
    /// Carries as if one size larger
    #[arg(long, alias = "powerful-build", toggle = true)]
    powerful: Option<bool>,
    /// Base speed, in the ruleset's unit
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    speed: Option<String>,
    /// One of the ruleset's races
    #[arg(long)]
    race: Option<String>,
    /// Male or female
    #[arg(long)]
    sex: Option<String>,
    /// Own weight, in pounds unless it says otherwise
    #[arg(long, value_name = "LB", allow_hyphen_values = true)]
    body_weight: Option<String>,
    /// The average height of its kind, in inches
    #[arg(long, value_name = "N")]
    height: Option<String>,
    /// Tier bounds set by hand, such as 50/100/150, or none
    #[arg(long, value_name = "W/W/W", allow_hyphen_values = true)]
    limits: Vec<String>,
}

impl BodyFlags {
    pub fn apply(&self, carrier: &mut Carrier, rules: &Rules) -> Result<()> {
        let body = &mut carrier.body;
        set(&mut body.strength, &self.strength, |text| {
            text.parse()
                .and_then(|strength| rules.check_strength(strength).map(|()| strength))
        })?;
        set_list(&mut body.boosts, &self.boost, ',', str::parse)?;
        set(&mut body.size, &self.size, choice)?;
        body.quadruped = self.quadruped.unwrap_or(body.quadruped);
        body.powerful = self.powerful.unwrap_or(body.powerful);
        set(&mut body.speed, &self.speed, |text| {
            small("a speed, such as 30")(text.trim_end_matches(['"', '\'', 'f', 't', ' ']))
        })?;
        set(&mut body.race, &self.race, |text| {
            rules.race_named(&text.parse()?)
        })?;
        set(&mut body.sex, &self.sex, choice)?;
        set(&mut body.weight, &self.body_weight, |text| {
            Unit::Lb.read(text)
        })?;
        set(&mut body.height, &self.height, |text| {
            small::<std::num::NonZeroU16>("a height in inches")(text).map(u16::from)
        })?;
        // "50,100,150" is a list, but "1,500/3,000" has thousands.
        let separator = if self.limits.iter().any(|text| {
            text.contains('/') || text.matches(',').count() == 1 && text.find(',') < Some(2)
        }) {
            '/'
        } else {
            ','
        };
        set_list(&mut body.limits, &self.limits, separator, |text| {
            rules.unit().read(text)
        })?;
        body.check()?;
        if self.limits.is_empty() {
            Ok(())
        } else {
            rules.check_limits(carrier)
        }
    }
}
