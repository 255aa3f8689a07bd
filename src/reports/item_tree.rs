//! A carrier's things as rows of a table, and the line that sums the carrier up.

use super::table::{Link, RowKind, Table};
use crate::party::text::capitalised;
use crate::party::{Carrier, Item, Place, Spot};
use crate::rules::{Fill, Ledger, Rules, Scale, Standing};
use crate::wording;

/// "689 gp, Moderately encumbered, 9"".
pub fn carrier_line(ledger: &Ledger, carrier: &Carrier) -> String {
    let rules = ledger.rules();
    let standing = ledger.standing(carrier);
    let mut parts = vec![standing.shown_in_full(rules)];
    if let Some(burden) = &standing.burden {
        let cause = burden
            .cause
            .as_ref()
            .map(|cause| format!(" (by {})", wording::cause(cause)));
        parts.push(burden.tier.name.to_string());
        if rules.has_speeds() {
            parts.push(burden.shown_speed(rules) + &cause.unwrap_or_default());
        }
    }
    for (verb, id) in [("rides", carrier.rides), ("pulls", carrier.pulls)] {
        if let Some(Ok(other)) = id.map(|id| ledger.party().carrier(id)) {
            parts.push(format!("{verb} {}", other.name));
        }
    }
    if carrier.is_stash() && carrier.is_the_partys() {
        parts.push("the party's".into());
    }
    parts.extend(wording::station(carrier).into_iter().map(String::from));
    if carrier.away {
        parts.push("away".into());
    }
    parts.extend(
        carrier
            .player
            .iter()
            .map(|player| format!("played by {player}")),
    );
    parts.extend(wording::secrets::of_carrier(carrier));
    parts.join(", ")
}

/// "holds 3 of 10", for each limit that a container has.
pub fn fullness(rules: &Rules, scale: &Scale, item: &Item) -> Vec<String> {
    let shown = |fill: Fill| {
        let (held, holds) = fill.shown(rules);
        format!(
            "holds {held} of {holds}{}",
            if fill.is_over() { ", overfull" } else { "" }
        )
    };
    scale.fills(Spot::In(item.id)).map(shown).collect()
}

/// Adds a row for each of a carrier's items: its label, its load with its contents, and remarks.
pub fn add_item_tree(
    table: &mut Table,
    ledger: &Ledger,
    carrier: &Carrier,
    remarks: impl Fn(&Item) -> Vec<String>,
) {
    let party = ledger.party();
    let scale = ledger.scale(carrier);
    for place in Place::ALL
        .into_iter()
        .filter(|&place| !carrier.place(place).is_empty())
    {
        if carrier.kind.places().len() > 1 {
            table.add(RowKind::Strong, [capitalised(place.word())]);
        }
        for item in carrier
            .place(place)
            .iter()
            .flat_map(|item| item.and_contents())
        {
            let Ok(spot) = party.spot_of(item.id) else {
                continue;
            };
            let mut remarks = remarks(item);
            remarks.extend(wording::state(item));
            remarks.extend(wording::magic(ledger, item));
            remarks.extend(wording::secrets::of_item(item));
            if matches!(spot, Spot::Outside(_)) {
                remarks.push("lashed outside".into());
            }
            remarks.extend(fullness(ledger.rules(), &scale, item));
            let label = "  ".repeat(party.outward(spot).count()) + &item.label();
            let load = wording::item_load(scale.item_load(item), ledger.rules());
            table.row([label, load, remarks.join("; ")]).link = Some(Link::Item(item.id));
        }
    }
}

/// Adds the parts of a load that are not items.
pub fn add_extras(table: &mut Table, rules: &Rules, standing: &Standing) {
    for extra in &standing.extras {
        let weight = extra
            .load
            .map_or("?".into(), |weight| rules.show_bare_load(weight));
        table.row([wording::extra(&extra.kind), weight]);
    }
}
