//! The forms for adding and editing a carrier.

use super::fields::Field;
use super::form::{Form, FormBuilder, carrier_options, options_of, or_none, shown};
use crate::actions::carrier_patch::{CarrierField, CarrierPatch};
use crate::actions::carriers::{AddCarrier, EditCarrier};
use crate::party::{Body, Boost, Carrier, CarrierKind, Measure, Sex, Strength};
use crate::rules::{Ledger, Rules};
use crate::session::Session;

type CarrierForm = FormBuilder<CarrierPatch>;

impl CarrierForm {
    fn for_newcomer(title: &str, start: CarrierPatch, placeholder: &str) -> Self {
        Self::new(title, start).asking(
            Field::of_text("Name", "", placeholder),
            |patch, name, ledger| patch.set(CarrierField::Name, name, ledger.rules()),
        )
    }

    fn carrier_text(&mut self, part: CarrierField, label: &str, initial: &str, placeholder: &str) {
        self.text(
            Field::of_text(label, initial, placeholder),
            move |patch, text, ledger| patch.set(part, text, ledger.rules()),
        );
    }

    fn add_body(&mut self, rules: &Rules, carrier: &Carrier) {
        let traits = rules.traits();
        let body = &carrier.body;
        let is_character = carrier.kind == CarrierKind::Character;
        let is_alive = carrier.kind != CarrierKind::Vehicle;
        if traits.strength && is_alive && (is_character || rules.limits_by_hand(body).is_empty()) {
            let has_percentiles = rules
                .check_strength(Strength {
                    score: 18,
                    percentile: 1,
                })
                .is_ok();
            let placeholder = if has_percentiles {
                "10, or like 18/40"
            } else if rules.strength_is_a_modifier() {
                "+0, or a score like 18"
            } else {
                "10"
            };
            self.carrier_text(
                CarrierField::Strength,
                "Strength",
                &shown(body.strength.map(|strength| rules.show_strength(strength))),
                placeholder,
            );
        }
        self.add_slots(rules, body);
        if is_character && traits.race_matters {
            let races = traits
                .races
                .iter()
                .map(|race| (race.to_string(), Some(race.clone())));
            let label = if rules.strength_is_a_modifier() {
                "Ancestry"
            } else {
                "Race"
            };
            self.choice(label, races, &body.race, |patch, race| {
                patch.race = Some(race)
            });
        }
        if is_character && traits.sex {
            self.choice(
                "Sex",
                options_of(),
                &body.sex.unwrap_or(Sex::Male),
                |patch, sex| patch.sex = Some(Some(sex)),
            );
        }
        if is_alive && traits.size {
            self.choice(
                "Size",
                or_none("usual", options_of()),
                &body.size,
                |patch, size| patch.size = Some(size),
            );
        }
        if is_alive && traits.legs {
            self.toggle("Four legs", body.quadruped, |patch, on| {
                patch.quadruped = Some(on)
            });
        } else if is_alive && let Some(name) = &traits.powerful {
            self.toggle(name, body.powerful, |patch, on| patch.powerful = Some(on));
        }
        if rules.has_speeds() {
            self.carrier_text(
                CarrierField::Speed,
                "Base speed",
                &shown(body.speed),
                "the usual",
            );
        }
        if traits.body_weight {
            let placeholder = if traits.sex || !is_character {
                "in lb"
            } else {
                "in lb, for riding"
            };
            let weight = body.weight.and_then(|weight| weight.only(rules.measure()));
            self.carrier_text(
                CarrierField::Weight,
                "Own weight",
                &shown(weight),
                placeholder,
            );
        }
        if is_character && traits.height {
            self.carrier_text(
                CarrierField::Height,
                "Kind's height",
                &shown(body.height),
                "the race's, in inches",
            );
        }
    }

    fn add_slots(&mut self, rules: &Rules, body: &Body) {
        if rules.measure() == Measure::Slots {
            let own = rules
                .limits_by_hand(body)
                .pop()
                .map(|slots| rules.load_figure(slots));
            self.carrier_text(CarrierField::Slots, "Slots", &shown(own), "the usual");
        }
    }

    fn add_share(&mut self, carrier: &Carrier) {
        self.choice("Share", options_of(), &carrier.stake(), |patch, share| {
            patch.share = Some(share)
        });
    }

    /// What changes in the course of play.
    fn add_circumstances(&mut self, ledger: &Ledger, carrier: &Carrier) {
        let rules = ledger.rules();
        let is_alive = carrier.kind != CarrierKind::Vehicle;
        if rules.traits().strength && is_alive {
            let boosts: Vec<_> = carrier.body.boosts.iter().map(Boost::to_string).collect();
            self.carrier_text(
                CarrierField::Boosts,
                "Strength for now",
                &boosts.join(", "),
                "like rage +4",
            );
        }
        if rules.measure() != Measure::Slots {
            let limits = rules.limits_by_hand(&carrier.body).into_iter();
            let limits: Vec<_> = limits
                .map(|limit| rules.load_figure(limit).decimal())
                .collect();
            let placeholder = if rules.measure() == Measure::Bulk {
                "like 8/13"
            } else {
                "like 50/100/150"
            };
            self.carrier_text(
                CarrierField::Limits,
                "Limits by hand",
                &limits.join("/"),
                placeholder,
            );
        }
        self.toggle("Away", carrier.away, |patch, on| patch.away = Some(on));
        if carrier.kind == CarrierKind::Character {
            self.toggle("Fallen", carrier.fallen, |patch, on| {
                patch.fallen = Some(on)
            });
        }

        let others = ledger
            .party()
            .carriers()
            .filter(|other| other.id != carrier.id && !other.is_stash());
        let vehicles = carrier_options(
            others
                .clone()
                .filter(|other| other.kind == CarrierKind::Vehicle),
        );
        let bearers = carrier_options(others);
        if !bearers.is_empty() {
            self.choice(
                "Rides",
                or_none("none", bearers),
                &carrier.rides,
                |patch, id| patch.rides = Some(id),
            );
        }
        if !vehicles.is_empty() && is_alive {
            self.choice(
                "Pulls",
                or_none("none", vehicles),
                &carrier.pulls,
                |patch, id| patch.pulls = Some(id),
            );
        }
    }
}

pub fn new_character(rules: &Rules) -> Form {
    let mut form = CarrierForm::for_newcomer("New character", CarrierPatch::default(), "");
    form.add_body(rules, &Carrier::default());
    form.add_share(&Carrier::default());
    form.submitting(AddCarrier)
}

pub fn new_mount(rules: &Rules, kind: &str) -> Form {
    let kinds = rules.catalogue().beasts().iter().map(|beast| &beast.name);
    let like = kinds
        .clone()
        .find(|name| name.is(kind))
        .or(kinds.clone().next())
        .cloned();
    let start = CarrierPatch {
        like: like.clone(),
        kind: like.is_none().then_some(CarrierKind::Mount),
        ..CarrierPatch::default()
    };
    let mut form = CarrierForm::for_newcomer("New mount or vehicle", start, "");
    let kinds = kinds.map(|name| (name.to_string(), Some(name.clone())));
    if like.is_some() {
        form.choice("Kind", kinds, &like, |patch, like| patch.like = like);
    }
    form.add_slots(rules, &Body::default());
    form.submitting(AddCarrier)
}

pub fn new_stash(session: &Session) -> Form {
    let stash = CarrierPatch {
        kind: Some(CarrierKind::Stash),
        ..CarrierPatch::default()
    };
    let mut form = CarrierForm::for_newcomer("New stash", stash, "such as Party fund");
    if !session.is_veiled() {
        form.toggle("Hidden from players", false, |patch, on| {
            patch.hidden = Some(on)
        });
    }
    form.submitting(AddCarrier)
}

pub fn edit_carrier(session: &Session, carrier: &Carrier) -> Form {
    let ledger = session.ledger();
    let id = carrier.id;
    let mut form = FormBuilder::new(format!("Edit {}", carrier.name), CarrierPatch::default());
    form.carrier_text(CarrierField::Name, "Name", &carrier.name, "");
    if !carrier.is_stash() {
        form.add_body(ledger.rules(), carrier);
        form.add_circumstances(ledger, carrier);
    }
    if carrier.is_stash() {
        form.toggle("The party's own", carrier.is_the_partys(), |patch, on| {
            patch.ours = Some(on)
        });
    }
    if matches!(carrier.kind, CarrierKind::Character | CarrierKind::Stash) {
        form.add_share(carrier);
    }
    if session.keeps_secrets() {
        form.add_player_and_note(carrier);
    }
    form.submitting(move |patch| EditCarrier { id, patch })
}
