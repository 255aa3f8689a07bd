//! `show`: the party as a tree, in text or JSON.

use super::explain::{headline, item_tree};
use super::flags::word_for;
use super::reply::{json_number, json_weight};
use super::{Reply, RowKind, Table};
use crate::actions::path;
use crate::actions::reach::readiness;
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Place, Result, Spot};
use crate::rules::{Ledger, Scale};
use crate::wording;
use clap::Args;
use serde_json::{Value, json};

#[derive(Clone, Debug, Args)]
pub struct Show {
    /// Only this carrier
    carrier: Option<String>,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(&self, ledger: &Ledger) -> Result<Reply> {
        let (party, rules) = (ledger.party(), ledger.rules());
        let carriers: Vec<_> = match &self.carrier {
            Some(name) => vec![path::carrier(party, name)?],
            None => party.carriers().collect(),
        };
        if self.json {
            return Ok(Reply::from(json!({
                "name": party.settings().name,
                "rules": rules.id(),
                "unit": rules.unit(),
                "party_speed": ledger.pace().map(json_number),
                "carriers": carriers.into_iter().map(|carrier| carrier_json(ledger, carrier)).collect::<Value>(),
            })));
        }
        let mut table = Table::new(&*party.settings().name, "lrl");
        let pace = ledger
            .pace()
            .map(|pace| format!(", party moves {}", rules.show_speed(pace)));
        table.prose(format!(
            "{} ({}){}",
            party.settings().name,
            rules.name(),
            pace.unwrap_or_default()
        ));
        for carrier in carriers {
            table.prose("");
            table.prose(format!("{}: {}", carrier.name, headline(ledger, carrier)));
            item_tree(&mut table, ledger, carrier, |item| {
                vec![item.id.to_string()]
            });
            for extra in ledger.standing(carrier).extras {
                table.add(
                    RowKind::Cells,
                    [
                        wording::extra(&extra.kind),
                        extra.weight.map_or("?".into(), |weight| {
                            rules.shown_unit().figure(weight).shown()
                        }),
                    ],
                );
            }
        }
        Ok(table.into())
    }
}

fn carrier_json(ledger: &Ledger, carrier: &Carrier) -> Value {
    let (standing, scale, rules) = (
        ledger.standing(carrier),
        ledger.scale(carrier),
        ledger.rules(),
    );
    let burden = standing.burden.as_ref();
    let name = |id: Option<CarrierId>| Some(&ledger.party().carrier(id?).ok()?.name);
    let placed = |place: Place| carrier.place(place).iter().map(move |item| (place, item));
    json!({
        "name": carrier.name,
        "kind": word_for(&carrier.kind),
        "load": json_weight(ledger, standing.load),
        "unknown": standing.unknown,
        "tier": burden.map(|burden| &burden.tier.name),
        "speed": standing.speed().map(json_number),
        "limits": burden.map(|burden| burden.limits.bounds.iter().map(|&bound| json_weight(ledger, bound)).collect::<Value>()),
        "cause": burden.and_then(|burden| burden.cause.as_ref()).map(wording::cause),
        "effects": burden.map(|burden| wording::effects(burden, rules)).unwrap_or_default(),
        "strength": rules.strength(&carrier.body).filter(|_| matches!(carrier.kind, CarrierKind::Character | CarrierKind::Mount)),
        "away": carrier.away,
        "rides": name(carrier.rides),
        "pulls": name(carrier.pulls),
        "items": Place::ALL.into_iter().flat_map(placed).map(|(place, item)| item_json(ledger, &scale, item, place.word())).collect::<Value>(),
    })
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
    let mut json = json!({
        "id": item.id,
        "name": item.name,
        "qty": item.qty,
        "place": place,
        "load": json_weight(ledger, scale.load(item)),
        "weight": rules.weight_of(item, item.qty).map(|weight| json_weight(ledger, weight)),
        "value": rules.value(item).map(json_number),
        "overfull": scale.is_overfull(Spot::In(item.id)),
        "ready": readiness(ledger.party(), item.id).word(),
        "note": item.state.note,
        "tags": item.kind.tags,
    });
    if let Some(coin) = &item.kind.coin {
        json["coin"] = json!(coin);
    }
    json["contents"] = inside.chain(outside).collect();
    json
}
