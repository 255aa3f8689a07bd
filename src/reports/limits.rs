//! A body's limits under a ruleset, with no party.

use super::json::{json_load, json_number};
use super::table::Column::{Left, Right};
use super::table::Table;
use crate::party::{Carrier, CarrierKind};
use crate::rules::{Load, Rules};
use crate::wording;
use serde_json::{Value, json};

pub struct BodyLimits<'a> {
    pub rules: &'a Rules,
    pub carrier: &'a Carrier,
    /// To give the tier and speed under.
    pub load: Option<Load>,
}

/// A limit besides the tiers' own.
struct Figure {
    json_name: &'static str,
    label: &'static str,
    weight: Load,
}

impl BodyLimits<'_> {
    fn figures(&self) -> Vec<Figure> {
        let limits = self.rules.limits(self.carrier);
        let feats = limits.feats;
        let by_ground = feats.and_then(|feats| feats.by_ground);
        let all = [
            (
                "lift_overhead",
                "Lifts overhead",
                feats.and_then(|feats| feats.overhead),
            ),
            (
                "lift",
                "Lifts off the ground",
                feats.map(|feats| feats.lift),
            ),
            ("drag", "Pushes or drags", feats.map(|feats| feats.drag)),
            (
                "drag_good_ground",
                "  on good ground",
                by_ground.map(|drag| drag.good),
            ),
            (
                "drag_bad_ground",
                "  on bad ground",
                by_ground.map(|drag| drag.bad),
            ),
            ("free_load", "Free load", limits.free_load),
        ];
        all.into_iter()
            .filter_map(|(json_name, label, weight)| {
                Some(Figure {
                    json_name,
                    label,
                    weight: weight?,
                })
            })
            .collect()
    }

    fn moves_by_itself(&self) -> bool {
        self.carrier.kind != CarrierKind::Vehicle
    }

    pub fn json(&self) -> Value {
        let rules = self.rules;
        let bounds = rules.limits(self.carrier).bounds;
        let bounds: Value = bounds
            .into_iter()
            .map(|bound| json_load(rules, bound))
            .collect();
        let mut json = json!({"rules": rules.id(), "unit": rules.unit(), "limits": bounds});
        for figure in self.figures() {
            json[figure.json_name] = json_load(rules, figure.weight);
        }
        if let Some(load) = self.load {
            let burden = rules.burden(self.carrier, load);
            json["load"] = json_load(rules, load);
            json["tier"] = json!(burden.tier.name);
            json["effects"] = json!(wording::effects(&burden, rules));
            json["speed"] = json!(self.moves_by_itself().then(|| json_number(burden.speed)));
        }
        json
    }

    pub fn table(&self) -> Table {
        let rules = self.rules;
        let mut table = Table::new("Limits", &[Left, Right, Right]);
        for rung in rules.ladder(self.carrier) {
            let tier = format!("{} {}", rung.tier.name, wording::up_to(&rung));
            table.row([
                tier,
                rules.show_load(rung.bound),
                wording::rung_speed(&rung, rules),
            ]);
        }
        for figure in self.figures() {
            table.row([figure.label.into(), rules.show_load(figure.weight)]);
        }
        if let Some(load) = self.load {
            let burden = rules.burden(self.carrier, load);
            let mut parts = vec![burden.tier.name.to_string()];
            if self.moves_by_itself() && rules.has_speeds() {
                parts.push(burden.shown_speed(rules));
            }
            parts.extend(wording::effects(&burden, rules));
            let load = rules.show_load_within(load, burden.limits.bounds.iter().copied());
            table.prose("");
            table.prose(format!("With {load}: {}.", parts.join(", ")));
        }
        table
    }
}
