//! `rules` and `limits`.

use super::flags::BodyFlags;
use super::reply::json_number;
use super::{Reply, RowKind, Session, Table};
use crate::actions::rulesets::{self, Choice};
use crate::party::{Carrier, CarrierKind, Name, Result, Settings, text};
use crate::refuse;
use crate::rules::{Rules, Ruleset, builtin_ids, builtin_text};
use crate::store::files;
use crate::wording;
use clap::{Args, Subcommand};
use serde_json::{Value, json};
use std::path::Path;

#[derive(Clone, Debug, Subcommand)]
pub enum RulesCommand {
    /// List the built-in rulesets
    List,
    /// Print a ruleset as a file to change and `use`
    Show {
        /// A built-in ruleset [default: the party's]
        id: Option<String>,
    },
    /// Switch the party to a ruleset, or to a file of house rules
    Use {
        /// A built-in ruleset, or a file
        #[arg(value_name = "ID|FILE")]
        rules: String,
        /// Show what would change, and change nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Set the common house rules
    Set(SwitchFlags),
}

#[derive(Clone, Debug, Args)]
pub struct SwitchFlags {
    /// Whether coins weigh anything
    #[arg(long, value_name = "on|off")]
    coin_weight: Option<String>,
    /// The unit that weights are shown in
    #[arg(long, value_name = "default|lb|kg")]
    unit: Option<String>,
    /// The ground that things are dragged over (d20)
    #[arg(long, value_name = "ordinary|good|bad")]
    ground: Option<String>,
    /// The move falls evenly with load (Polyhedron)
    #[arg(long, value_name = "on|off")]
    straight_line: Option<String>,
    /// Increments follow height, not weight (Polyhedron)
    #[arg(long, value_name = "on|off")]
    by_height: Option<String>,
}

impl SwitchFlags {
    /// Sets the switches that were given, and returns them in words.
    fn apply(&self, settings: &mut Settings, rules: &Rules) -> Result<Vec<String>> {
        let flags = [
            ("coin-weight", &self.coin_weight),
            ("unit", &self.unit),
            ("ground", &self.ground),
            ("straight-line", &self.straight_line),
            ("by-height", &self.by_height),
        ];
        let mut said = Vec::new();
        for (name, choice) in flags
            .into_iter()
            .filter_map(|(name, choice)| Some((name, choice.as_ref()?.to_lowercase())))
        {
            let Some(switch) = rules.switches().find(|switch| switch.name == name) else {
                refuse!(
                    Invalid,
                    "{} has no switch {name}. It has {}.",
                    rules.name(),
                    text::list(rules.switches().map(|switch| switch.name))
                );
            };
            match choice == switch.choices[0] {
                true => settings.switches.remove(&name.parse()?),
                false => settings.switches.insert(name.parse()?, choice.parse()?),
            };
            said.push(format!("{name} to {choice}"));
        }
        Ok(said)
    }
}

impl RulesCommand {
    pub fn run_alone(&self) -> Option<Result<Reply>> {
        let listing = || {
            let mut table = Table::new("Rulesets", "ll");
            builtin_ids().try_for_each(|id| {
                Rules::builtin(id).map(|rules| _ = table.row([id, rules.name()]))
            })?;
            Ok(table.into())
        };
        match self {
            Self::List => Some(listing()),
            Self::Show { id: Some(id) } => {
                Some(builtin_text(id).map(|text| Reply::Data(text.into())))
            }
            _ => None,
        }
    }

    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        match self {
            Self::Use {
                rules,
                dry_run: true,
            } => switch(&mut session.rehearsal(), rules).map(|reply| {
                Reply::Text(format!(
                    "A dry run, so nothing was changed.\n{}",
                    reply.text()
                ))
            }),
            Self::Use { rules, .. } => switch(session, rules),
            Self::Set(flags) => {
                let set = |draft: &mut crate::actions::Draft| {
                    let mut settings = draft.party().settings().clone();
                    let said = flags.apply(&mut settings, &draft.rules())?;
                    draft.edit_settings(|old| *old = settings)?;
                    Ok(format!("set {}", text::list(said)))
                };
                session.commit(set).map(Reply::Done)
            }
            _ => self.run_alone().unwrap_or_else(|| {
                let settings = session.party().settings();
                settings
                    .house_rules
                    .as_deref()
                    .map_or(builtin_text(&settings.rules), Ok)
                    .map(|text| Reply::Data(text::clean_lines(text) + "\n"))
            }),
        }
    }
}

fn switch(session: &mut Session, rules: &str) -> Result<Reply> {
    let file = match builtin_text(rules) {
        Ok(_) => None,
        Err(why)
            if !rules.contains(['.', '/'])
                && (session.restricted || !Path::new(rules).is_file()) =>
        {
            return Err(why);
        }
        Err(_) => {
            session.check_may_use_files()?;
            let bytes = files::read(Path::new(rules))?;
            Some(
                files::ron_text(&bytes)
                    .and_then(|text| Ruleset::read(&text).map(|_| text.into_owned()))
                    .map_err(|why| why.at(rules))?,
            )
        }
    };
    let mut notes = Vec::new();
    let mut receipt = session.commit(|draft| {
        let sentence;
        (sentence, notes) = rulesets::switch(
            draft,
            file.as_deref()
                .map_or(Choice::Builtin(rules), Choice::House),
        )?;
        Ok(sentence)
    })?;
    receipt.notes.extend(notes);
    Ok(Reply::Done(receipt))
}

#[derive(Clone, Debug, Args)]
pub struct LimitsOf {
    /// A built-in ruleset
    #[arg(long, value_name = "ID")]
    rules: String,
    /// An animal or vehicle from the catalogue
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
    #[command(flatten)]
    body: BodyFlags,
    /// Also give the tier and speed under this load
    #[arg(long, value_name = "W", allow_hyphen_values = true)]
    load: Option<String>,
    #[command(flatten)]
    switches: SwitchFlags,
    /// Answer in JSON
    #[arg(long)]
    json: bool,
}

impl LimitsOf {
    pub fn run(&self) -> Result<Reply> {
        let mut settings = Settings {
            rules: self.rules.parse()?,
            ..Settings::default()
        };
        self.switches
            .apply(&mut settings, &Rules::builtin(&self.rules)?)?;
        let rules = Rules::for_party(&settings)?;
        let mut carrier = match &self.like {
            Some(name) => rules
                .catalogue()
                .listed_beast(name)?
                .called(Name::default()),
            None => Carrier::default(),
        };
        self.body.apply(&mut carrier, &rules)?;
        let limits = rules.limits(&carrier);
        let load = self
            .load
            .as_deref()
            .map(|text| rules.unit().read(text))
            .transpose()?;
        let burden = load.map(|load| rules.burden(&carrier, load));
        let moves = |speed: String| {
            if carrier.kind == CarrierKind::Vehicle {
                String::new()
            } else {
                speed
            }
        };
        let feats = limits.feats.iter().flat_map(|feats| {
            [
                ("lift_overhead", "Lifts overhead", feats.overhead),
                ("lift", "Lifts off the ground", Some(feats.lift)),
                ("drag", "Pushes or drags", Some(feats.drag)),
                (
                    "drag_good_ground",
                    "  on good ground",
                    feats.by_ground.map(|drag| drag.good),
                ),
                (
                    "drag_bad_ground",
                    "  on bad ground",
                    feats.by_ground.map(|drag| drag.bad),
                ),
            ]
        });
        let figures = feats
            .chain([("free_load", "Free load", limits.free_load)])
            .filter_map(|(key, label, weight)| Some((key, label, weight?)));

        if self.json {
            let number = |weight| json_number(rules.unit().figure(weight));
            let mut json = json!({"rules": rules.id(), "unit": rules.unit(), "limits": limits.bounds.iter().copied().map(number).collect::<Value>()});
            figures.for_each(|(key, _, weight)| json[key] = number(weight));
            if let (Some(load), Some(burden)) = (load, &burden) {
                (json["load"], json["tier"], json["effects"]) = (
                    number(load),
                    json!(burden.tier.name),
                    json!(wording::effects(burden, &rules)),
                );
                json["speed"] = if carrier.kind == CarrierKind::Vehicle {
                    Value::Null
                } else {
                    json_number(burden.speed)
                };
            }
            return Ok(json.into());
        }
        let mut table = Table::new("Limits", "lrr");
        for step in rules.ladder(&carrier) {
            table.add(
                RowKind::Cells,
                [
                    format!("{} {}", step.tier.name, wording::up_to(&step)),
                    rules.show_weight(step.bound),
                    wording::rung_speed(&step, &rules),
                ],
            );
        }
        figures.for_each(|(_, label, weight)| {
            _ = table.row([label.into(), rules.show_weight(weight)])
        });
        if let (Some(load), Some(burden)) = (load, burden) {
            let parts = [
                burden.tier.name.to_string(),
                moves(burden.shown_speed(&rules)),
            ]
            .into_iter()
            .chain(wording::effects(&burden, &rules));
            table.prose("");
            let load = rules
                .shown_unit()
                .show_against(load, limits.bounds.iter().copied());
            table.prose(format!(
                "With {load} {}: {}.",
                rules.shown_unit(),
                parts
                    .filter(|part| !part.is_empty())
                    .collect::<Vec<_>>()
                    .join(", ")
            ));
        }
        Ok(table.into())
    }
}
