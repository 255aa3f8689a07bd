//! The forms for the party as a whole: its name, rules and log, and its files.

use super::fields::Field;
use super::form::{Form, FormBuilder, carrier_options, options_of, or_none};
use super::paths::typed_path;
use crate::actions::Target;
use crate::actions::settings::{ChangeSettings, builtin_rules};
use crate::actions::waiting::Wait;
use crate::exchange::export::Format;
use crate::exchange::{Clash, ReadOptions};
use crate::party::{Minutes, Name, Party};
use crate::rules::{Ledger, Rules, builtin_ids};
use crate::session::{ImportFile, Request};
use crate::tui::dialogs::dialog::Intent;
use crate::tui::dialogs::import::ImportPreview;
use std::convert::identity;
use std::path::PathBuf;

/// A form that asks for nothing but a name.
fn naming(title: &str, label: &str, placeholder: &str) -> FormBuilder<Name> {
    FormBuilder::new(title, Name::default()).asking(
        Field::of_text(label, "", placeholder),
        |name, text, _| {
            *name = text.parse()?;
            Ok(())
        },
    )
}

pub fn rename(party: &Party) -> Form {
    naming("Rename the party", "Name", &party.settings().name).submitting(ChangeSettings::Rename)
}

pub fn mark() -> Form {
    let mut form = FormBuilder::new("Mark the start of a game night", None);
    let field = Field::of_text("Title", "", "if you like, such as Night 12");
    form.text(field, |title, text, _| {
        *title = (!text.is_empty()).then(|| text.parse()).transpose()?;
        Ok(())
    });
    form.submitting(Request::Mark)
}

pub fn save_loadout() -> Form {
    naming(
        "Save where everyone's things are, as a loadout",
        "Name",
        "such as town, travel or delve",
    )
    .submitting(ChangeSettings::SaveLoadout)
}

pub fn switches(ledger: &Ledger) -> Form {
    let set = &ledger.party().settings().switches;
    let name_of = |word: &str| word.parse::<Name>().unwrap_or_default();
    let mut form = FormBuilder::new(
        format!("House rules: {}", ledger.rules().name()),
        Vec::new(),
    );
    for switch in ledger.rules().switches() {
        let name = name_of(switch.name);
        let now = set.get(&name).cloned().unwrap_or_default();
        let choices = switch
            .choices
            .iter()
            .map(|&choice| (choice.into(), name_of(choice)));
        form.choice(switch.about, choices, &now, move |changed, choice| {
            changed.push((name.clone(), choice))
        });
    }
    form.submitting(ChangeSettings::SetSwitches)
}

/// Each built-in ruleset, under a label that has both names that people know it by.
pub fn ruleset_options() -> Vec<(String, &'static str)> {
    builtin_ids()
        .filter_map(|id| Some((format!("{} [{id}]", Rules::builtin(id).ok()?.name()), id)))
        .collect()
}

pub fn ruleset(rules: &Rules) -> Form {
    let options = ruleset_options();
    let ids = options.iter().map(|&(_, id)| id);
    let now = ids
        .clone()
        .find(|&id| id == rules.id())
        .or(ids.clone().next())
        .unwrap_or_default();
    let mut form = FormBuilder::new("Switch ruleset", now);
    form.choice("Rules", options, &now, |chosen, id| *chosen = id);
    form.finish(|id, _| {
        Ok(Intent::submit(ChangeSettings::SwitchRules(builtin_rules(
            id,
        )?)))
    })
}

pub fn import(party: &Party) -> Form {
    let start = ImportFile {
        path: PathBuf::new(),
        clash: Clash::Ask,
        options: ReadOptions::default(),
    };
    let mut form = FormBuilder::new("Import", start).asking(
        Field::of_path("File", "json, csv, xlsx, ods or md; tab completes"),
        |file, path, _| {
            file.path = typed_path(path);
            Ok(())
        },
    );
    let carriers = or_none("as the file says", carrier_options(party.carriers()));
    form.choice("Into", carriers, &None, |file, id| {
        file.options.into = id.map(Target::Stow)
    });
    let clashes = [
        ("ask".into(), Clash::Ask),
        ("replace".into(), Clash::Replace),
        ("add".into(), Clash::Add),
    ];
    form.choice("If already here", clashes, &Clash::Ask, |file, clash| {
        file.clash = clash
    });
    form.choice(
        "Decimal mark",
        or_none("as the file shows", options_of()),
        &None,
        |file, mark| file.options.decimal = mark,
    );
    form.finish(|file, session| Ok(Intent::open(ImportPreview::new(file, session)?)))
        .without_preview()
}

pub fn export() -> Form {
    let mut form = FormBuilder::new("Export", (Format::Md, None));
    form.text(
        Field::of_text("New file", "", "or leave empty to see it"),
        |(_, file), path, _| {
            *file = (!path.is_empty()).then(|| typed_path(path));
            Ok(())
        },
    );
    let formats = [
        ("Markdown".into(), Format::Md),
        ("CSV".into(), Format::Csv),
        ("JSON".into(), Format::Json),
    ];
    form.choice("Format", formats, &Format::Md, |(chosen, _), format| {
        *chosen = format
    });
    form.finish(|(format, file), _| Ok(Intent::Export { format, file }))
}

/// It starts at one dungeon turn, so that two keys let one pass.
pub fn wait(party: &Party) -> Form {
    const TURN: Wait = Wait(Minutes(10));
    let title = format!("Wait, from {}", party.settings().clock);
    let mut form = FormBuilder::new(title, TURN);
    let field = Field::of_amount(
        "How long",
        "",
        "1 turn, or 2h, short rest, long rest, 6 days",
    );
    form.text(field, |wait, text, ledger| {
        *wait = Wait::read(text, ledger)?;
        Ok(())
    });
    form.submitting(identity)
}
