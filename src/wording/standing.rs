//! Words for what the rules say of a carrier and its things.

use crate::party::{Measure, Name};
use crate::rules::{Burden, Cause, ExtraKind, Feat, ItemLoad, Load, Remark, Rules, Rung};

/// What follows "slowed by".
pub fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Gear(name) => name.to_lowercase(),
        Cause::DraggingTooMuch => "dragging too much".into(),
        Cause::SlowestInTeam(name) => name.to_string(),
        Cause::TooSmallATeam => "too small a team".into(),
        Cause::NoTeam => "want of a team".into(),
    }
}

/// Everything that the tier and armour do besides setting the speed.
pub fn effects(burden: &Burden, rules: &Rules) -> Vec<String> {
    let mut effects: Vec<_> = burden.tier.effects.iter().map(Name::to_string).collect();
    let penalties = burden.penalties;
    if let Some(most) = penalties.max_dex {
        effects.push(format!("max Dex {most:+}"));
    }
    if penalties.check < 0 {
        effects.push(format!("check penalty {}", penalties.check));
    }
    if penalties.swim < 0 {
        effects.push(format!("Swim {}", penalties.swim));
    }
    if let Some(times) = penalties.run {
        effects.push(format!("runs ×{times}"));
    }
    for other in burden.other_speeds(rules) {
        effects.push(format!("{} {}", other.speed.shown(), other.measure));
    }
    effects
}

pub fn extra(kind: &ExtraKind) -> String {
    match kind {
        ExtraKind::FlatGear => "Gear, flat".into(),
        ExtraKind::Dragging => "Let off for dragging".into(),
        ExtraKind::Rider(name) => format!("{name}, body and load"),
        ExtraKind::Pulling(name) => format!("Share of pulling {name}"),
    }
}

pub fn remark(remark: &Remark, rules: &Rules) -> String {
    match remark {
        Remark::NotCounted(why) => format!("not counted: {why}"),
        Remark::WornArmourCountsFor(share) => format!("worn armour counts for {share}"),
        Remark::FlatGear => "part of the flat figure for gear".into(),
        Remark::NotWeighed => "not weighed under these rules".into(),
        Remark::Bulk(factor) => format!("bulk ×{factor}"),
        Remark::ContentsWeighNothing => "its contents weigh nothing".into(),
        Remark::Ignores(load) => format!("{} of its contents do not count", rules.show_load(*load)),
        Remark::IgnoresOnlyWorn(load) => {
            format!("would ignore {} if it were worn", rules.show_load(*load))
        }
        Remark::TooFullToHelp => "too full, so all of its contents count".into(),
        Remark::StoppedByOuterBag => "does not work inside another such bag".into(),
        Remark::BulkierUnworn => "bulkier while it is not worn".into(),
        Remark::MadeFor(size) => format!("made for a {size:?} creature"),
        Remark::Pooled => "counted together with its like".into(),
        Remark::ContentsCountFor(share) => format!("its contents count for {share}"),
    }
}

/// What follows a carrier's name.
pub fn feat(feat: Feat) -> &'static str {
    match feat {
        Feat::LiftOverhead => "can lift it overhead",
        Feat::LiftAndStagger => "can lift it, but only stagger with it",
        Feat::Lift => "can lift it",
        Feat::DragOnAnyGround => "cannot lift it, but can drag it even on bad ground",
        Feat::DragUnlessGroundIsBad => "cannot lift it, but can drag it unless the ground is bad",
        Feat::DragOnGoodGround => "can only drag it, and only on good ground",
        Feat::Drag => "cannot lift it, but can drag it",
        Feat::Nothing => "can neither lift nor drag it",
    }
}

/// For a column of loads, so a figure has no unit.
pub fn item_load(load: ItemLoad, rules: &Rules) -> String {
    let figure = |load| rules.show_bare_load(load);
    match load {
        ItemLoad::Known(Load::ZERO) if rules.measure() != Measure::Pounds => "–".into(),
        ItemLoad::Known(load) => figure(load),
        ItemLoad::AtLeast(load) => figure(load) + "+?",
        ItemLoad::Unknown => "?".into(),
        ItemLoad::Free => "free".into(),
        ItemLoad::FlatGear => "gear".into(),
    }
}

/// What stands between a tier's name and its bound.
pub fn up_to(rung: &Rung) -> &'static str {
    if rung.tier.exclusive {
        "below"
    } else {
        "up to"
    }
}

/// Empty for a vehicle, and in a game without speeds.
pub fn rung_speed(rung: &Rung, rules: &Rules) -> String {
    match &rung.burden {
        Some(burden) if rules.has_speeds() => burden.shown_speed(rules),
        _ => String::new(),
    }
}
