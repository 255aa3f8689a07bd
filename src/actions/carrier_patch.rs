//! The changes to make to a carrier. Flags and forms each fill one in.

use super::item_patch::{update, update_weight};
use super::typed::{list_of, name_unless_empty, small_number, unless_none};
use crate::party::{
    Body, Boost, Carrier, CarrierId, CarrierKind, Measure, Name, Note, Number, Result, Rounding,
    Sex, Size, Stake, Strength, Unit, Weight,
};
use crate::refuse;
use crate::rules::Rules;
use std::num::NonZeroU16;

/// What is None stays as it is. An inner None goes back to what is usual.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CarrierPatch {
    pub name: Option<Name>,
    /// The catalogue's animal or vehicle to take figures from, before the others apply.
    pub like: Option<Name>,
    pub kind: Option<CarrierKind>,
    pub away: Option<bool>,
    pub fallen: Option<bool>,
    pub share: Option<Stake>,
    pub ours: Option<bool>,
    pub rides: Option<Option<CarrierId>>,
    pub pulls: Option<Option<CarrierId>>,
    pub player: Option<Option<Name>>,
    pub hidden: Option<bool>,
    pub gm_note: Option<Note>,
    pub strength: Option<Option<Strength>>,
    pub boosts: Option<Vec<Boost>>,
    pub size: Option<Option<Size>>,
    pub quadruped: Option<bool>,
    pub powerful: Option<bool>,
    pub speed: Option<Option<u16>>,
    pub race: Option<Option<Name>>,
    pub sex: Option<Option<Sex>>,
    pub weight: Option<Option<Weight>>,
    pub height: Option<Option<u16>>,
    pub limits: Option<Vec<Weight>>,
    pub rounded: Vec<Rounding>,
}

/// The parts of a patch that are typed, and not chosen from a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CarrierField {
    Name,
    Like,
    Strength,
    Boosts,
    Speed,
    Race,
    Weight,
    Height,
    Limits,
    Slots,
    Player,
    GmNote,
}

impl CarrierPatch {
    pub fn set(&mut self, field: CarrierField, text: &str, rules: &Rules) -> Result<()> {
        match field {
            CarrierField::Name => self.name = Some(text.parse()?),
            CarrierField::Like if rules.catalogue().beast(text).is_some() => {
                self.like = Some(text.parse()?)
            }
            CarrierField::Like => self.like = unless_none(text, str::parse)?,
            CarrierField::Player => self.player = Some(name_unless_empty(text)?),
            CarrierField::GmNote => self.gm_note = Some(text.parse()?),
            CarrierField::Strength => {
                self.strength = Some(unless_none(text, |text| rules.read_strength(text))?)
            }
            CarrierField::Boosts => self.boosts = Some(list_of(text, ',', str::parse)?),
            CarrierField::Speed => {
                let speed = |text: &str| {
                    small_number(
                        text.trim_end_matches(['"', '\'', 'f', 't', ' ']),
                        "a speed, such as 30",
                    )
                };
                self.speed = Some(unless_none(text, speed)?);
            }
            CarrierField::Race => {
                let known = rules.traits().races.into_iter().find(|race| race.is(text));
                let race = || unless_none(text, |text| rules.race_named(&text.parse()?));
                self.race = Some(if known.is_some() { known } else { race()? });
            }
            CarrierField::Weight => {
                let unit = rules.measure().unit();
                self.weight = Some(unless_none(text, |text| unit.read(text))?);
                self.rounded.extend(Rounding::all_in(text));
            }
            CarrierField::Height => {
                let inches = |text: &str| small_number::<NonZeroU16>(text, "a height in inches");
                self.height = Some(unless_none(text, inches)?.map(u16::from));
            }
            CarrierField::Slots if rules.measure() != Measure::Slots => {
                refuse!(
                    Invalid,
                    "{} does not count slots. Set limits in their place.",
                    rules.name()
                )
            }
            CarrierField::Slots if text.trim().starts_with('+') => {
                refuse!(
                    Invalid,
                    "Give the number of slots, such as 12, and not a bonus."
                )
            }
            CarrierField::Slots => {
                let slots = |text: &str| small_number::<u32>(text, "a number of slots, such as 12");
                let slots = unless_none(text, slots)?.map(Number::whole);
                self.limits = Some(
                    slots
                        .map(|slots| Unit::Slots.weight(slots))
                        .into_iter()
                        .collect(),
                );
            }
            CarrierField::Limits => {
                self.limits = Some(list_of(text, limits_separator(text), |text| {
                    rules.read_weight(text)
                })?);
            }
        }
        Ok(())
    }

    pub fn apply(&self, carrier: &mut Carrier, rules: &Rules) -> Result<()> {
        if let Some(like) = &self.like {
            let beast = rules.catalogue().listed_beast(like)?;
            carrier.kind = beast.kind;
            carrier.like = Some(beast.name.clone());
            carrier.body = beast.body.clone();
        }
        if let Some(Some(strength)) = self.strength {
            rules.check_strength(strength)?;
        }
        update(&mut carrier.name, &self.name);
        update(&mut carrier.kind, &self.kind);
        update(&mut carrier.away, &self.away);
        update(&mut carrier.fallen, &self.fallen);
        if self.share.is_some_and(|share| share != carrier.stake()) {
            carrier.share = self.share;
        }
        carrier.ours = self.ours.or(carrier.ours);
        if self.fallen == Some(true) && carrier.kind != CarrierKind::Character {
            refuse!(
                Impossible,
                "Only a character falls. Remove an animal, or set it away."
            );
        }
        if self.ours.is_some() && !carrier.is_stash() {
            refuse!(Impossible, "Only a stash can be a hoard.");
        }
        update(&mut carrier.rides, &self.rides);
        update(&mut carrier.pulls, &self.pulls);
        update(&mut carrier.player, &self.player);
        update(&mut carrier.hidden, &self.hidden);
        update(&mut carrier.gm_note, &self.gm_note);

        let Body {
            strength,
            boosts,
            size,
            quadruped,
            powerful,
            speed,
            race,
            sex,
            weight,
            height,
            limits,
        } = &mut carrier.body;
        update(strength, &self.strength);
        update(boosts, &self.boosts);
        update(size, &self.size);
        update(quadruped, &self.quadruped);
        update(powerful, &self.powerful);
        update(speed, &self.speed);
        update(race, &self.race);
        update(sex, &self.sex);
        update_weight(weight, self.weight, rules.measure());
        update(height, &self.height);
        if let Some(new) = &self.limits {
            limits.retain(|limit| rules.stated_load(*limit).is_none());
            limits.extend(new);
        }
        carrier.body.check()?;
        if self.limits.is_some() {
            rules.check_limits(carrier)?;
        }
        Ok(())
    }
}

/// "50,100,150" is a list, but "1,500/3,000" and "1,500" have thousands.
fn limits_separator(text: &str) -> char {
    let is_one_figure = text.matches(',').count() == 1 && text.find(',') < Some(2);
    if text.contains('/') || is_one_figure {
        '/'
    } else {
        ','
    }
}
