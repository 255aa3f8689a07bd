//! The party as a tree, in text or JSON.

use super::item_tree::{add_extras, add_item_tree, carrier_line};
use super::json::{json_load, json_number};
use super::table::Column::{Left, Right};
use super::table::Table;
use crate::actions::readiness::readiness;
use crate::actions::typed::word_for;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Note, Place, Spot};
use crate::rules::{Ledger, Scale};
use crate::wording;
use serde_json::{Value, json};

pub fn party_table(ledger: &Ledger, carriers: &[&Carrier]) -> Table {
    let rules = ledger.rules();
    let name = &ledger.party().settings().name;
    let pace = ledger
        .pace()
        .filter(|_| rules.has_speeds())
        .map(|pace| format!(", party moves {}", rules.show_speed(pace)));
    let clock = ledger.party().settings().clock;
    let time = clock.has_moved().then(|| format!(", {clock}"));
    let mut table = Table::new(&**name, &[Left, Right, Left]);
    table.prose(format!(
        "{name} ({}){}{}",
        rules.name(),
        time.unwrap_or_default(),
        pace.unwrap_or_default()
    ));
    for carrier in carriers {
        table.prose("");
        table.prose(format!(
            "{}: {}",
            carrier.name,
            carrier_line(ledger, carrier)
        ));
        add_item_tree(&mut table, ledger, carrier, |item| {
            vec![item.id.to_string()]
        });
        add_extras(&mut table, rules, &ledger.standing(carrier));
    }
    table
}

pub fn party_json(ledger: &Ledger, carriers: &[&Carrier]) -> Value {
    json!({
        "name": ledger.party().settings().name,
        "rules": ledger.rules().id(),
        "unit": ledger.rules().unit(),
        "clock": ledger.party().settings().clock,
        "party_speed": ledger.pace().map(json_number),
        "carriers": carriers.iter().map(|carrier| carrier_json(ledger, carrier)).collect::<Value>(),
    })
}

fn carrier_json(ledger: &Ledger, carrier: &Carrier) -> Value {
    let rules = ledger.rules();
    let standing = ledger.standing(carrier);
    let scale = ledger.scale(carrier);
    let burden = standing.burden.as_ref();
    let name = |id: Option<CarrierId>| Some(&ledger.party().carrier(id?).ok()?.name);
    let placed = |place: Place| carrier.place(place).iter().map(move |item| (place, item));
    let items = Place::ALL
        .into_iter()
        .flat_map(placed)
        .map(|(place, item)| item_json(ledger, &scale, item, place.word()));
    let bounds = burden.map(|burden| {
        burden
            .limits
            .bounds
            .iter()
            .map(|&bound| json_load(rules, bound))
    });
    let mut json = json!({
        "name": carrier.name,
        "kind": word_for(&carrier.kind),
        "load": json_load(rules, standing.load),
        "unknown": standing.unknown,
        "tier": burden.map(|burden| &burden.tier.name),
        "speed": standing.speed().map(json_number),
        "limits": bounds.map(Value::from_iter),
        "cause": burden.and_then(|burden| burden.cause.as_ref()).map(wording::cause),
        "effects": burden.map(|burden| wording::effects(burden, rules)).unwrap_or_default(),
        "strength": rules.strength(carrier).filter(|_| matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount)),
        "away": carrier.away,
        "fallen": carrier.fallen,
        "share": word_for(&carrier.stake()),
        "ours": carrier.is_the_partys(),
        "rides": name(carrier.rides),
        "pulls": name(carrier.pulls),
        "player": carrier.player,
        "items": Value::from_iter(items),
    });
    add_secrets(&mut json, carrier.hidden, [&carrier.gm_note].into_iter());
    json
}

/// Only those that there are, so that a player's JSON has no trace of them.
fn add_secrets<'a>(json: &mut Value, is_hidden: bool, notes: impl Iterator<Item = &'a Note>) {
    let notes: Vec<_> = notes
        .map(|note| &**note)
        .filter(|note| !note.is_empty())
        .collect();
    if is_hidden {
        json["hidden"] = json!(true);
    }
    if !notes.is_empty() {
        json["gm_note"] = json!(notes.join("; "));
    }
}

fn item_json(ledger: &Ledger, scale: &Scale, item: &Item, place: &str) -> Value {
    let rules = ledger.rules();
    let inside = item
        .contents
        .iter()
        .map(|child| item_json(ledger, scale, child, "inside"));
    let outside = item
        .outside
        .iter()
        .map(|child| item_json(ledger, scale, child, "outside"));
    let charges = item
        .state
        .charges
        .map(|charges| json!({"left": charges.left(), "max": charges.max()}));
    let mut json = json!({
        "id": item.id,
        "name": item.name,
        "qty": item.qty,
        "place": place,
        "load": json_load(rules, scale.load(item)),
        "weight": rules.load_of(item, item.qty).map(|weight| json_load(rules, weight)),
        "value": rules.value(item).map(json_number),
        "overfull": scale.is_overfull(Spot::In(item.id)),
        "ready": readiness(ledger.party(), item.id).word(),
        "note": item.state.note,
        "tags": item.kind.tags,
        "magic": item.kind.magic.is_some(),
        "attuned": ledger.party().attuned_to(item).is_some(),
        "charges": charges,
        "lit": item.state.lit,
        "burns": item.state.burns.filter(|_| item.state.lit).map(|left| left.0),
    });
    if let Some(coin) = &item.kind.coin {
        json["coin"] = json!(coin);
    }
    if let Some(secrets) = &item.secrets {
        add_secrets(&mut json, secrets.hidden, secrets.notes());
    }
    if let Some(looks) = item.looks() {
        json["looks"] = json!(looks);
    }
    json["contents"] = inside.chain(outside).collect();
    json
}
