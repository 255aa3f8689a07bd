//! `explain`: a load line by line, and all that is known of one item.

use super::flags::word_for;
use super::{Link, Reply, RowKind, Table};
use crate::actions::dropping::speed_without_pack;
use crate::actions::reach::readiness;
use crate::actions::{path, whereabouts};
use crate::party::text::{self, capitalised};
use crate::party::{Carrier, CarrierId, Item, ItemList, Place, Result, Role, Spot, Weight};
use crate::rules::{Ledger, Scale};
use crate::wording;
use clap::Args;

#[derive(Clone, Debug, Args)]
pub struct Explain {
    /// A carrier's name, or an item's path or id
    what: String,
}

impl Explain {
    pub fn run(&self, ledger: &Ledger) -> Result<Reply> {
        let table = match path::carrier(ledger.party(), &self.what) {
            Ok(carrier) => explain_carrier(ledger, carrier, true),
            Err(_) => explain_item(ledger, path::item(ledger.party(), &self.what)?),
        };
        Ok(table.into())
    }
}

/// "689 gp, Moderately encumbered, 9"".
pub fn headline(ledger: &Ledger, carrier: &Carrier) -> String {
    let (rules, standing) = (ledger.rules(), ledger.standing(carrier));
    let mut parts = vec![format!(
        "{} {}",
        standing.shown_load(rules),
        rules.shown_unit()
    )];
    if let Some(burden) = &standing.burden {
        let cause = burden
            .cause
            .as_ref()
            .map(|cause| format!(" (by {})", wording::cause(cause)))
            .unwrap_or_default();
        parts.extend([
            burden.tier.name.to_string(),
            burden.shown_speed(rules) + &cause,
        ]);
    }
    let link = |verb: &str, id: Option<CarrierId>| {
        Some(format!("{verb} {}", ledger.party().carrier(id?).ok()?.name))
    };
    parts.extend(
        link("rides", carrier.rides)
            .into_iter()
            .chain(link("pulls", carrier.pulls))
            .chain(carrier.away.then(|| "away".into())),
    );
    parts.join(", ")
}

fn fullness(ledger: &Ledger, scale: &Scale, item: &Item) -> Vec<String> {
    let shown = |fill: crate::rules::Fill| {
        let (held, holds) = fill.shown(ledger.rules().shown_unit());
        format!(
            "holds {held} of {holds}{}",
            if fill.is_over() { ", overfull" } else { "" }
        )
    };
    scale.fills(Spot::In(item.id)).map(shown).collect()
}

/// Adds a row for each of a carrier's items: its label, its load with its contents, and remarks.
pub fn item_tree(
    table: &mut Table,
    ledger: &Ledger,
    carrier: &Carrier,
    remarks: impl Fn(&Item) -> Vec<String>,
) {
    fn branch<'a>(
        items: &'a ItemList,
        depth: usize,
        lashed: bool,
        rows: &mut Vec<(&'a Item, usize, bool)>,
    ) {
        for item in items {
            rows.push((item, depth, lashed));
            branch(&item.contents, depth + 1, false, rows);
            branch(&item.outside, depth + 1, true, rows);
        }
    }
    let scale = ledger.scale(carrier);
    for place in Place::ALL
        .into_iter()
        .filter(|&place| !carrier.place(place).is_empty())
    {
        if carrier.kind.places().len() > 1 {
            table.add(RowKind::Strong, [capitalised(place.word())]);
        }
        let mut rows = Vec::new();
        branch(carrier.place(place), 1, false, &mut rows);
        for (item, depth, lashed) in rows {
            let remarks = [
                remarks(item),
                Vec::from_iter(lashed.then(|| "lashed outside".into())),
                fullness(ledger, &scale, item),
            ]
            .concat();
            table
                .row([
                    "  ".repeat(depth) + &item.label(),
                    wording::item_load(scale.item_load(item), ledger.rules()),
                    remarks.join("; "),
                ])
                .link = Some(Link::Item(item.id));
        }
    }
}

pub fn explain_carrier(ledger: &Ledger, carrier: &Carrier, with_items: bool) -> Table {
    let (rules, standing, scale) = (
        ledger.rules(),
        ledger.standing(carrier),
        ledger.scale(carrier),
    );
    let figure = |weight| rules.shown_unit().figure(weight).shown();
    let mut table = Table::new(&*carrier.name, "lrw");
    table.prose(headline(ledger, carrier));
    if let Some(burden) = &standing.burden {
        let effects = wording::effects(burden, rules);
        let boosted = rules
            .strength(&carrier.body)
            .filter(|_| !carrier.body.boosts.is_empty());
        let without_pack = speed_without_pack(ledger, carrier);
        let lines = [
            (!effects.is_empty()).then(|| capitalised(&effects.join("; ")) + "."),
            boosted.map(|strength| {
                format!(
                    "Strength {strength} for now: {}.",
                    text::list(&carrier.body.boosts)
                )
            }),
            without_pack.map(|speed| format!("Without the pack: {}.", rules.show_speed(speed))),
            burden
                .limits
                .free_load
                .map(|free| format!("Free load: {}.", rules.show_weight(free))),
            burden.limits.feats.map(|feats| {
                let overhead = feats
                    .overhead
                    .map(|most| format!("{} overhead, ", figure(most)))
                    .unwrap_or_default();
                format!(
                    "Lifts {overhead}{} off the ground, and drags {}.",
                    figure(feats.lift),
                    rules.show_weight(feats.drag)
                )
            }),
        ];
        lines
            .into_iter()
            .flatten()
            .for_each(|line| table.prose(line));
        table.prose("");
        for rung in rules.ladder(carrier) {
            let kind = if rung.tier.name == burden.tier.name {
                RowKind::Strong
            } else {
                RowKind::Cells
            };
            table.add(
                kind,
                [
                    format!("{} {}", rung.tier.short(), wording::up_to(&rung)),
                    figure(rung.bound),
                    wording::rung_speed(&rung, rules),
                ],
            );
        }
    }
    if with_items {
        table.prose("");
        item_tree(&mut table, ledger, carrier, |item| {
            scale.remarks(item).iter().map(wording::remark).collect()
        });
    }
    for extra in &standing.extras {
        table.row([
            wording::extra(&extra.kind),
            extra.weight.map_or("?".into(), figure),
        ]);
    }
    if with_items {
        let unknown = (standing.unknown > 0).then(|| {
            format!(
                "{} of unknown weight",
                text::counted(standing.unknown, "thing")
            )
        });
        table.add(
            RowKind::Strong,
            [
                format!("Load, in {}", rules.shown_unit()),
                standing.shown_load(rules),
                unknown.unwrap_or_default(),
            ],
        );
    }
    table
}

pub fn explain_item(ledger: &Ledger, item: &Item) -> Table {
    let (party, rules) = (ledger.party(), ledger.rules());
    let mut table = Table::new(item.label(), "lw");
    let (Ok(spot), Ok(holder)) = (party.spot_of(item.id), party.holder(item.id)) else {
        return table;
    };
    let scale = ledger.scale(holder);
    let each = |figure: Option<String>| match (figure, item.kind.lot) {
        (None, _) => "unknown".into(),
        (Some(figure), 1) => figure + if item.qty == 1 { "" } else { " each" },
        (Some(figure), lot) => format!("{figure} for {lot}"),
    };
    let weight = if item.kind.coin.is_some() {
        rules.weight_of(item, item.kind.lot)
    } else {
        item.kind.weight
    };
    let dropper = item
        .state
        .dropped
        .first()
        .and_then(|origin| party.carrier(origin.by).ok());
    let marks = [
        item.state.pinned.then_some("pinned"),
        item.state.handy.then_some("kept within reach"),
    ]
    .into_iter()
    .flatten();
    let unit = if scale.load(item) > Weight::ZERO {
        format!(" {}", rules.shown_unit())
    } else {
        String::new()
    };
    let facts = [
        ("Where", Some(capitalised(&whereabouts(party, spot)))),
        (
            "Ready",
            (!holder.is_stash()).then(|| readiness(party, item.id).word().into()),
        ),
        (
            "Dropped",
            dropper.map(|dropper| format!("by {}", dropper.name)),
        ),
        (
            "Weight",
            Some(each(weight.map(|weight| rules.show_weight(weight)))),
        ),
        (
            "Counts",
            Some(
                wording::item_load(scale.item_load(item), ledger.rules())
                    + &unit
                    + if item.holds_anything() {
                        ", with contents"
                    } else {
                        ""
                    },
            ),
        ),
        (
            "Value",
            Some(each(
                rules
                    .value_of(item, item.kind.lot)
                    .map(|value| rules.show_money(value)),
            )),
        ),
        (
            "Room",
            item.kind
                .container
                .as_ref()
                .and(scale.room(Spot::In(item.id)))
                .map(|room| rules.show_weight(room)),
        ),
        (
            "Hands",
            (item.kind.hands != 1).then(|| item.kind.hands.to_string()),
        ),
        (
            "Role",
            (item.kind.role != Role::Gear).then(|| word_for(&item.kind.role)),
        ),
        (
            "Class",
            item.kind.armour.map(|armour| word_for(&armour.class)),
        ),
        (
            "Tags",
            Some(text::list(
                item.kind.tags.iter().map(|tag| &**tag).chain(marks),
            ))
            .filter(|tags| !tags.is_empty()),
        ),
        ("Id", Some(item.id.to_string())),
    ];
    for (what, fact) in facts {
        fact.into_iter()
            .for_each(|fact| _ = table.row([what.into(), fact]));
    }
    let mut remarks: Vec<_> = [
        fullness(ledger, &scale, item),
        scale.remarks(item).iter().map(wording::remark).collect(),
    ]
    .concat()
    .iter()
    .map(|remark| capitalised(remark) + ".")
    .collect();
    remarks.extend((!item.state.note.is_empty()).then(|| item.state.note.to_string()));
    if let Some(weight) = ledger.heft(item).filter(|&weight| weight > Weight::ZERO) {
        let movers = party.carriers().filter(|carrier| party.is_present(carrier));
        let verdicts = movers.filter_map(|carrier| {
            Some((
                &carrier.name,
                wording::feat(rules.limits(carrier).feats?.verdict(weight)),
            ))
        });
        let mut grouped: Vec<(Vec<_>, _)> = Vec::new();
        for (name, verdict) in verdicts {
            match grouped.iter_mut().find(|(_, known)| *known == verdict) {
                Some((names, _)) => names.push(name),
                None => grouped.push((vec![name], verdict)),
            }
        }
        let all_alike = matches!(&grouped[..], [(names, _)] if names.len() > 2);
        let who = |names| {
            if all_alike {
                "Each of the party".into()
            } else {
                text::list(names)
            }
        };
        remarks.extend(
            grouped
                .into_iter()
                .map(|(names, verdict)| format!("{} {verdict}.", who(names))),
        );
    }
    if !remarks.is_empty() {
        table.prose("");
        remarks.into_iter().for_each(|remark| table.prose(remark));
    }
    table
}
