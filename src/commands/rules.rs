//! `rules` and `limits`.

use super::body_flags::BodyFlags;
use super::reply::Reply;
use crate::actions::settings::{ChangeSettings, builtin_rules, house_rules, set_switches};
use crate::party::{Carrier, Name, Result, RulesChoice, Settings, text};
use crate::reports::catalogue::rulesets;
use crate::reports::limits::BodyLimits;
use crate::reports::outcome;
use crate::rules::{Rules, builtin_text, in_full};
use crate::session::Session;
use crate::store::files;
use crate::wording::Tense;
use clap::{Args, Subcommand};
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
    /// Each switch that was given, with its choice.
    fn choices(&self) -> Result<Vec<(Name, Name)>> {
        let flags = [
            ("coin-weight", &self.coin_weight),
            ("unit", &self.unit),
            ("ground", &self.ground),
            ("straight-line", &self.straight_line),
            ("by-height", &self.by_height),
        ];
        let mut choices = Vec::new();
        for (name, choice) in flags {
            if let Some(choice) = choice {
                choices.push((name.parse()?, choice.to_lowercase().parse()?));
            }
        }
        Ok(choices)
    }
}

impl RulesCommand {
    pub fn run_alone(&self) -> Option<Result<Reply>> {
        match self {
            Self::List => Some(rulesets().map(Reply::from)),
            Self::Show { id: Some(id) } => {
                Some(builtin_text(id).and_then(in_full).map(Reply::data))
            }
            _ => None,
        }
    }

    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        match self {
            Self::Use { rules, dry_run } => {
                let switch = ChangeSettings::SwitchRules(choice_of(session, rules)?);
                if *dry_run {
                    return Ok(Reply::dry_run(outcome::lines(
                        &session.preview(switch)?,
                        Tense::Present,
                    )));
                }
                session.submit(switch).map(Reply::from)
            }
            Self::Set(flags) => session
                .submit(ChangeSettings::SetSwitches(flags.choices()?))
                .map(Reply::from),
            Self::List | Self::Show { .. } => self.run_alone().unwrap_or_else(|| {
                let settings = session.party().settings();
                let text = settings
                    .house_rules
                    .as_deref()
                    .map_or(builtin_text(&settings.rules), Ok)?;
                Ok(Reply::data(text::clean_lines(&in_full(text)?) + "\n"))
            }),
        }
    }
}

/// A built-in ruleset, or else a file.
fn choice_of(session: &Session, rules: &str) -> Result<RulesChoice> {
    let builtin = builtin_rules(rules);
    let path = Path::new(rules);
    let is_file = || rules.contains(['.', '/']) || (!session.login.restricted && path.is_file());
    if builtin.is_ok() || !is_file() {
        return builtin;
    }
    session.check_may_use_files()?;
    let bytes = files::read(path)?;
    files::ron_text(&bytes)
        .and_then(|text| house_rules(&text))
        .map_err(|why| why.at(rules))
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
        set_switches(
            &mut settings,
            &self.switches.choices()?,
            &Rules::builtin(&self.rules)?,
        )?;
        let rules = Rules::for_party(&settings)?;
        let mut carrier = Carrier::default();
        self.body
            .patch(&self.like, &rules)?
            .apply(&mut carrier, &rules)?;
        let load = self.load.as_deref().map(|text| rules.read_weight(text));
        let limits = BodyLimits {
            rules: &rules,
            carrier: &carrier,
            load: load
                .transpose()?
                .and_then(|weight| rules.stated_load(weight)),
        };
        if self.json {
            Ok(limits.json().into())
        } else {
            Ok(limits.table().into())
        }
    }
}
