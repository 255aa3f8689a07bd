//! A load line by line, and all that is known of one item.

use super::item_tree::{add_extras, add_item_tree, carrier_line, fullness};
use super::table::Column::{Left, Right, Wrap};
use super::table::{RowKind, Table};
use crate::actions::dropping::speed_without_pack;
use crate::actions::readiness::readiness;
use crate::actions::typed::word_for;
use crate::events::Location;
use crate::party::text::{self, capitalised};
use crate::party::{Carrier, Item, Minutes, Name, Party, Role, Spot};
use crate::rules::{Feat, ItemLoad, Ledger, Load, Rules, Scale};
use crate::wording;

/// A carrier's tier and limits, without its things.
pub fn limits_of_carrier(ledger: &Ledger, carrier: &Carrier) -> Table {
    let mut table = Table::new(&*carrier.name, &[Left, Right, Wrap]);
    add_limits(&mut table, ledger, carrier);
    add_extras(&mut table, ledger.rules(), &ledger.standing(carrier));
    table
}

pub fn explain_carrier(ledger: &Ledger, carrier: &Carrier) -> Table {
    let rules = ledger.rules();
    let standing = ledger.standing(carrier);
    let scale = ledger.scale(carrier);
    let mut table = Table::new(&*carrier.name, &[Left, Right, Wrap]);
    add_limits(&mut table, ledger, carrier);
    table.prose("");
    add_item_tree(&mut table, ledger, carrier, |item| {
        remarks(rules, &scale, item)
    });
    let pooled = scale.pooling_adds();
    if pooled != Load::ZERO {
        table.row([
            "Small things, taken together".into(),
            rules.show_bare_load(pooled),
        ]);
    }
    add_extras(&mut table, rules, &standing);
    let unknown = match standing.unknown {
        0 => String::new(),
        count => format!(
            "{} of unknown {}",
            text::counted(count, "thing"),
            rules.measure().noun()
        ),
    };
    table.add(
        RowKind::Strong,
        [
            format!("Load, in {}", rules.shown_unit().caption()),
            standing.shown_load(rules),
            unknown,
        ],
    );
    table
}

fn remarks(rules: &Rules, scale: &Scale, item: &Item) -> Vec<String> {
    let remarks = scale.remarks(item);
    remarks
        .iter()
        .map(|remark| wording::remark(remark, rules))
        .collect()
}

fn add_limits(table: &mut Table, ledger: &Ledger, carrier: &Carrier) {
    let rules = ledger.rules();
    let figure = |load| rules.show_bare_load(load);
    table.prose(carrier_line(ledger, carrier));
    let Some(burden) = ledger.standing(carrier).burden.filter(|_| !carrier.fallen) else {
        return;
    };

    let effects = wording::effects(&burden, rules);
    if !effects.is_empty() {
        table.prose(capitalised(&effects.join("; ")) + ".");
    }
    let boosts = &carrier.body.boosts;
    if let Some(strength) = rules.strength(carrier).filter(|_| !boosts.is_empty()) {
        table.prose(format!(
            "Strength {} for now: {}.",
            rules.show_strength(strength),
            text::list(boosts)
        ));
    }
    for item in rules.working(carrier) {
        table.prose(format!("{}: {}.", item.name, powers(rules, item)));
    }
    if let Some(speed) = speed_without_pack(ledger, carrier).filter(|_| rules.has_speeds()) {
        table.prose(format!("Without the pack: {}.", rules.show_speed(speed)));
    }
    if let Some(free) = burden.limits.free_load {
        table.prose(format!("Free load: {}.", rules.show_load(free)));
    }
    if let Some(feats) = burden.limits.feats {
        let overhead = feats
            .overhead
            .map(|most| format!("{} overhead, ", figure(most)))
            .unwrap_or_default();
        table.prose(format!(
            "Lifts {overhead}{} off the ground, and drags {}.",
            figure(feats.lift),
            rules.show_load(feats.drag)
        ));
    }
    table.prose("");
    let harnessed = ledger.with_larger_team(carrier);
    for rung in rules.ladder(harnessed.as_ref().unwrap_or(carrier)) {
        let kind = if rung.tier.name == burden.tier.name {
            RowKind::Strong
        } else {
            RowKind::Cells
        };
        let tier = format!("{} {}", rung.tier.short(), wording::up_to(&rung));
        table.add(
            kind,
            [tier, figure(rung.bound), wording::rung_speed(&rung, rules)],
        );
    }
}

pub fn explain_item(ledger: &Ledger, item: &Item) -> Table {
    let mut table = Table::new(item.label(), &[Left, Wrap]);
    let Ok(holder) = ledger.party().holder(item.id) else {
        return table;
    };
    let scale = ledger.scale(holder);
    let facts = whereabouts(ledger.party(), holder, item)
        .into_iter()
        .chain(figures(ledger.rules(), &scale, item))
        .chain(magic_and_light(ledger, item))
        .chain(traits(item));
    for (what, fact) in facts {
        if let Some(fact) = fact {
            table.row([what.into(), fact]);
        }
    }

    let mut remarks = fullness(ledger.rules(), &scale, item);
    remarks.extend(self::remarks(ledger.rules(), &scale, item));
    let mut remarks: Vec<_> = remarks
        .iter()
        .map(|remark| capitalised(remark) + ".")
        .collect();
    if !item.state.note.is_empty() {
        remarks.push(item.state.note.to_string());
    }
    remarks.extend(
        wording::secrets::of_item(item)
            .iter()
            .map(|secret| capitalised(secret)),
    );
    remarks.extend(who_can_lift(ledger, item));
    if !remarks.is_empty() {
        table.prose("");
    }
    for remark in remarks {
        table.prose(remark);
    }
    table
}

/// A label, and what there is to say for it.
type Fact = (&'static str, Option<String>);

fn whereabouts(party: &Party, holder: &Carrier, item: &Item) -> [Fact; 3] {
    let place = Location::of_item(party, item.id).ok();
    let dropper = item
        .state
        .dropped
        .first()
        .and_then(|origin| party.carrier(origin.by).ok());
    [
        (
            "Where",
            place.map(|place| capitalised(&wording::location(&place))),
        ),
        (
            "Ready",
            (!holder.is_stash()).then(|| readiness(party, item.id).word().into()),
        ),
        (
            "Dropped",
            dropper.map(|dropper| format!("by {}", dropper.name)),
        ),
    ]
}

fn figures(rules: &Rules, scale: &Scale, item: &Item) -> [Fact; 4] {
    let lot = item.kind.lot;
    let each = |figure: Option<String>| match figure {
        None => "unknown".into(),
        Some(figure) if lot > 1 => format!("{figure} for {lot}"),
        Some(figure) if item.qty == 1 => figure,
        Some(figure) => figure + " each",
    };
    let weight = rules.lot_weight(item);
    let mut counts = wording::item_load(scale.item_load(item), rules);
    match scale.item_load(item) {
        ItemLoad::Known(load) if load > Load::ZERO => counts = rules.show_load(load),
        ItemLoad::AtLeast(_) => counts += &format!(" {}", rules.shown_unit().caption()),
        _ => {}
    }
    if item.holds_anything() {
        counts += ", with contents";
    }
    let room = item
        .kind
        .container
        .as_ref()
        .and_then(|_| scale.room(Spot::In(item.id)));
    [
        (
            rules.measure().title(),
            Some(each(weight.map(|weight| rules.show_weight(weight)))),
        ),
        ("Counts", Some(counts)),
        (
            "Value",
            Some(each(
                rules
                    .value_of(item, lot)
                    .map(|value| rules.show_money(value)),
            )),
        ),
        ("Room", room.map(|room| rules.show_load(room))),
    ]
}

fn powers(rules: &Rules, item: &Item) -> String {
    text::list(
        item.powers()
            .iter()
            .map(|power| wording::power(power, rules)),
    )
}

fn magic_and_light(ledger: &Ledger, item: &Item) -> [Fact; 4] {
    let rules = ledger.rules();
    let returning = item
        .recharge()
        .map(|recharge| format!("; {recharge} return at dawn"));
    let charges = item
        .state
        .charges
        .map(|charges| format!("{charges}{}", returning.unwrap_or_default()));
    let burns = match (
        rules.burning_time(item),
        rules.light(item).and_then(|light| light.burns),
    ) {
        _ if rules.is_endless(item) => Some("without end".into()),
        (Some(Minutes::ZERO), Some(flask)) => Some(format!("{flask} on a flask of oil")),
        (left, _) => left.map(|left| left.to_string()),
    };
    [
        (
            "Magic",
            wording::magic(ledger, item).map(|magic| {
                if item.needs_attunement() {
                    magic
                } else {
                    "yes".into()
                }
            }),
        ),
        (
            "Gives",
            (!item.powers().is_empty()).then(|| powers(rules, item)),
        ),
        ("Charges", charges),
        (if item.state.lit { "Lit for" } else { "Burns" }, burns),
    ]
}

fn traits(item: &Item) -> [Fact; 5] {
    let kind = &item.kind;
    let marks = [
        item.state.pinned.then_some("pinned"),
        item.state.handy.then_some("kept within reach"),
    ];
    let tags = text::list(
        kind.tags
            .iter()
            .map(|tag| &**tag)
            .chain(marks.into_iter().flatten()),
    );
    [
        ("Hands", (kind.hands != 1).then(|| kind.hands.to_string())),
        (
            "Role",
            (kind.role != Role::Gear).then(|| word_for(&kind.role)),
        ),
        ("Class", kind.armour.map(|armour| word_for(&armour.class))),
        ("Tags", (!tags.is_empty()).then_some(tags)),
        ("Id", Some(item.id.to_string())),
    ]
}

/// A sentence for each group of carriers who can do the same with it.
fn who_can_lift(ledger: &Ledger, item: &Item) -> Vec<String> {
    let party = ledger.party();
    let Some(weight) = ledger.heft(item).filter(|&weight| weight > Load::ZERO) else {
        return Vec::new();
    };
    let mut groups: Vec<(Feat, Vec<&Name>)> = Vec::new();
    for carrier in party.present() {
        let Some(feats) = ledger.rules().limits(carrier).feats else {
            continue;
        };
        let feat = feats.verdict(weight);
        match groups.iter_mut().find(|(known, _)| *known == feat) {
            Some((_, names)) => names.push(&carrier.name),
            None => groups.push((feat, vec![&carrier.name])),
        }
    }
    let are_all_alike = matches!(&groups[..], [(_, names)] if names.len() > 2);
    let who = |names| {
        if are_all_alike {
            "Each of the party".into()
        } else {
            text::list(names)
        }
    };
    groups
        .into_iter()
        .map(|(feat, names)| format!("{} {}.", who(names), wording::feat(feat)))
        .collect()
}
