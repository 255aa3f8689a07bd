//! Every form. Each asks only for what the party's ruleset uses.

use super::form::{Form, Then, words};
use crate::actions::Portion;
use crate::actions::sharing::sharers;
use crate::commands::word_for;
use crate::party::{
    ArmourClass, Boost, Carrier, CarrierId, CarrierKind, Item, Name, Role, Sex, Size, Strength,
    Weight, text,
};
use crate::rules::{Ledger, Rules, builtin_ids};
use clap::ValueEnum;

fn choices<T: ValueEnum>() -> impl Iterator<Item = String> {
    T::value_variants()
        .iter()
        .map(word_for)
        .collect::<Vec<_>>()
        .into_iter()
}

fn or_none(values: impl IntoIterator<Item = impl ToString>) -> impl Iterator<Item = String> {
    ["none".to_owned()]
        .into_iter()
        .chain(values.into_iter().map(|value| value.to_string()))
}

/// A weight in full, so that an untouched field never rounds it.
fn exact(rules: &Rules, weight: Weight) -> String {
    format!("{} {}", rules.unit().figure(weight).precise(), rules.unit())
}

fn in_unit(rules: &Rules) -> String {
    format!("in {}, or like 2lb or 1kg", rules.unit())
}

fn item_figures(form: Form, rules: &Rules, item: &Item) -> Form {
    let (per, lot) = match item.kind.lot {
        1 => (String::new(), String::new()),
        lot => (format!(" of {lot}"), format!("--lot={lot} ")),
    };
    form.text(
        &format!("Weight{per}"),
        &format!("{lot}--weight"),
        item.kind.weight.map(|weight| exact(rules, weight)),
        &in_unit(rules),
    )
    .text(
        &format!("Value{per}"),
        &format!("{lot}--value"),
        item.kind.value,
        "like 12gp or 3gp 5sp",
    )
    .blank(
        "Encumbers like",
        "--like",
        "a catalogue entry, such as bottle",
    )
}

fn item_details(form: Form, rules: &Rules, item: &Item) -> Form {
    let (traits, container, armour) = (
        rules.traits(),
        item.kind.container.clone().unwrap_or_default(),
        item.kind.armour.unwrap_or_default(),
    );
    let is_armour = matches!(item.kind.role, Role::Armour | Role::Shield);
    item_figures(form, rules, item)
        .text(
            "Holds",
            "--holds",
            container.holds.map(|holds| exact(rules, holds)),
            "a weight makes it a container",
        )
        .text("Note", "--note", Some(&item.state.note), "")
        .text(
            "Tags",
            "--tags",
            Some(item.tag_line()),
            "separated by commas",
        )
        .choice(
            "Role",
            "--role",
            choices::<Role>(),
            &word_for(&item.kind.role),
        )
        .text("Bulk", "--bulk", Some(item.kind.bulk), "2 or 3 if awkward")
        .choice("Hands", "--hands", 0..=2, &item.kind.hands.to_string())
        .toggle("Worn as a rule", "--wear", item.kind.wear)
        .when(is_armour, |form| {
            form.choice(
                "Armour class",
                "--armour",
                or_none(choices::<ArmourClass>()),
                &item
                    .kind
                    .armour
                    .map(|armour| word_for(&armour.class))
                    .unwrap_or_default(),
            )
        })
        .when(is_armour && traits.armour_move, |form| {
            form.text("Armour's move", "--armour-move", armour.speed, "")
        })
        .when(is_armour && traits.armour_penalties, |form| {
            form.text("Max Dex", "--max-dex", armour.max_dex, "").text(
                "Check penalty",
                "--check",
                Some(armour.check),
                "",
            )
        })
        .when(is_armour && traits.armour_strength, |form| {
            form.text("Needs Strength", "--needs-str", armour.strength, "")
        })
        .when(
            item.kind.container.is_some() || item.name.is_empty(),
            |form| {
                form.toggle("Weightless inside", "--weightless", container.is_magic())
                    .toggle("Gear lashes on", "--outside", container.outside)
                    .toggle("Things hang on it", "--hung", container.hung)
                    .text(
                        "Holds a count of",
                        "--count",
                        container.count,
                        "as a quiver holds 20",
                    )
                    .text(
                        "Holds only",
                        "--only",
                        container.only.as_ref(),
                        "a word, such as arrow",
                    )
            },
        )
}

pub fn new_item(ledger: &Ledger, place: String) -> Form {
    let form = Form::new("New item", "add --lot=1")
        .about(place)
        .argument("Name", "")
        .text("Quantity", "--qty", Some(1), "");
    item_details(form, ledger.rules(), &Item::new(Name::default()))
}

pub fn edit_item(ledger: &Ledger, item: &Item) -> Form {
    let form = Form::new(format!("Edit {}", item.name), "edit").about(item.id);
    match item.kind.coin {
        Some(_) => form.text("Quantity", "--qty", Some(item.qty), "").text(
            "Note",
            "--note",
            Some(&item.state.note),
            "",
        ),
        None => item_details(
            form.text("Name", "--name", Some(&item.name), "").text(
                "Quantity",
                "--qty",
                Some(item.qty),
                "",
            ),
            ledger.rules(),
            item,
        ),
    }
}

pub fn weigh(ledger: &Ledger, item: &Item, more: usize) -> Form {
    let more = if more > 0 {
        format!(" ({more} more)")
    } else {
        String::new()
    };
    let mut form = item_figures(
        Form::new(
            format!("What does one {} weigh?{more}", item.name.to_lowercase()),
            "edit",
        )
        .about(item.id),
        ledger.rules(),
        item,
    );
    form.then = Then::WeighNext(item.id);
    form
}

fn body(form: Form, ledger: &Ledger, carrier: &Carrier) -> Form {
    let (rules, body) = (ledger.rules(), &carrier.body);
    let (traits, character, animate) = (
        rules.traits(),
        carrier.kind == CarrierKind::Character,
        carrier.kind != CarrierKind::Vehicle,
    );
    let strong = traits.strength && animate && (character || body.limits.is_empty());
    let sizes = ["usual".to_owned()].into_iter().chain(choices::<Size>());
    form.when(strong, |form| {
        form.text(
            "Strength",
            "--str",
            body.strength,
            if rules
                .check_strength(Strength {
                    score: 18,
                    percentile: 1,
                })
                .is_ok()
            {
                "10, or like 18/40"
            } else {
                "10"
            },
        )
    })
    .when(
        character && traits.race_matters && !traits.races.is_empty(),
        |form| {
            form.choice(
                "Race",
                "--race",
                &traits.races,
                body.race.as_deref().unwrap_or_default(),
            )
        },
    )
    .when(character && traits.sex, |form| {
        form.choice(
            "Sex",
            "--sex",
            choices::<Sex>(),
            &body.sex.as_ref().map(word_for).unwrap_or_default(),
        )
    })
    .when(animate && traits.size, |form| {
        form.choice(
            "Size",
            "--size",
            sizes,
            &body.size.as_ref().map(word_for).unwrap_or_default(),
        )
    })
    .when(animate && traits.legs, |form| {
        form.toggle("Four legs", "--quadruped", body.quadruped)
    })
    .when(animate && traits.size && !traits.legs, |form| {
        form.toggle("Powerful build", "--powerful", body.powerful)
    })
    .text("Base speed", "--speed", body.speed, "the usual")
    .text(
        "Own weight",
        "--body-weight",
        body.weight,
        if traits.sex || !character {
            "in lb"
        } else {
            "in lb, for riding"
        },
    )
    .when(character && traits.height, |form| {
        form.text(
            "Kind's height",
            "--height",
            body.height,
            "the race's, in inches",
        )
    })
}

pub fn new_character(ledger: &Ledger) -> Form {
    body(
        Form::new("New character", "carrier add").argument("Name", ""),
        ledger,
        &Carrier::default(),
    )
}

pub fn new_mount(ledger: &Ledger) -> Form {
    let beasts = ledger.rules().catalogue().beasts();
    let options = beasts
        .iter()
        .map(|beast| (&beast.name, vec![format!("--like={}", beast.name)]));
    let mule = beasts
        .iter()
        .position(|beast| beast.name.is("mule"))
        .unwrap_or(0);
    Form::new("New mount or vehicle", "carrier add")
        .argument("Name", "")
        .pick("Kind", options, mule)
}

pub fn new_stash() -> Form {
    Form::new("New stash", "carrier add --kind=stash").argument("Name", "such as Party fund")
}

pub fn edit_carrier(ledger: &Ledger, carrier: &Carrier) -> Form {
    let (party, rules) = (ledger.party(), ledger.rules());
    let form = Form::new(format!("Edit {}", carrier.name), "carrier set")
        .about(carrier.id)
        .text("Name", "--name", Some(&carrier.name), "");
    if carrier.is_stash() {
        return form;
    }
    let others = || {
        party
            .carriers()
            .filter(|other| other.id != carrier.id && !other.is_stash())
    };
    let vehicles = || others().filter(|other| other.kind == CarrierKind::Vehicle);
    let limits: Vec<_> = carrier
        .body
        .limits
        .iter()
        .map(|&limit| rules.unit().figure(limit).decimal())
        .collect();
    let boosts: Vec<_> = carrier.body.boosts.iter().map(Boost::to_string).collect();
    body(form, ledger, carrier)
        .when(
            rules.traits().strength && carrier.kind != CarrierKind::Vehicle,
            |form| {
                form.text(
                    "Strength for now",
                    "--boost",
                    Some(boosts.join(", ")),
                    "like rage +4",
                )
            },
        )
        .text(
            "Limits by hand",
            "--limits",
            Some(limits.join("/")),
            "like 50/100/150",
        )
        .toggle("Away", "--away", carrier.away)
        .when(others().count() > 0, |form| {
            form.carrier("Rides", "--rides", others(), carrier.rides)
        })
        .when(
            vehicles().count() > 0 && carrier.kind != CarrierKind::Vehicle,
            |form| form.carrier("Pulls", "--pulls", vehicles(), carrier.pulls),
        )
}

pub fn rename(ledger: &Ledger) -> Form {
    Form::new("Rename the party", "rename").argument("Name", &ledger.party().settings().name)
}

pub fn share(ledger: &Ledger, stash: &Carrier, coins: bool) -> Form {
    let party = ledger.party();
    let form = match coins {
        true => Form::new(format!("Split the coins: {}", stash.name), "split --among=")
            .blank("Each", "--each", "an equal share, or like 50gp")
            .pick(
                "Make change",
                [("no", Vec::new()), ("yes", words("--change"))],
                0,
            ),
        false => Form::new(
            format!("Deal out the valuables: {}", stash.name),
            "deal --among=",
        ),
    };
    let candidates = party.carriers().filter(|other| {
        matches!(other.kind, CarrierKind::Character | CarrierKind::Stash)
            && ![stash.id, CarrierId::GROUND].contains(&other.id)
    });
    let form = candidates.fold(form.about(stash.id), |form, carrier| {
        let options = [
            ("full share", vec![format!("--among={}", carrier.id)]),
            ("half share", vec![format!("--half={}", carrier.id)]),
            ("no share", Vec::new()),
        ];
        form.pick(
            &carrier.name,
            options,
            if sharers(party).any(|sharer| sharer.id == carrier.id) {
                0
            } else {
                2
            },
        )
    });
    let is_empty = form.fields.is_empty();
    form.when(is_empty, |form| {
        form.blank("Among", "--among", "add a character first")
    })
}

pub fn pay(ledger: &Ledger, payer: &Carrier) -> Form {
    let others = ledger
        .party()
        .carriers()
        .filter(|other| other.id != payer.id);
    let payees = [("someone else".to_owned(), Vec::new())]
        .into_iter()
        .chain(others.map(|other| (other.name.to_string(), vec![format!("--to={}", other.id)])));
    Form::new(format!("{} pays", payer.name), "pay")
        .about(payer.id)
        .argument("Amount", "like 12gp or 3gp 5sp")
        .pick("To", payees, 0)
}

pub fn sell(ledger: &Ledger, portions: &[Portion]) -> Form {
    let labels = portions
        .iter()
        .filter_map(|portion| ledger.party().item(portion.id).ok())
        .map(|item| item.label());
    let form = portions.iter().fold(
        Form::new(format!("Sell {}", text::short_list(labels)), "sell"),
        |form, portion| form.about(portion.id),
    );
    form.blank("Share, in %", "--share", "100 for treasure, else 50")
        .blank("Or a price", "--price", "like 12gp")
        .when(matches!(portions, [portion] if portion.qty > 1), |form| {
            form.blank("Quantity", "--qty", "all")
        })
}

pub fn exchange(ledger: &Ledger, carrier: &Carrier) -> Form {
    let coins = ledger.rules().coins().iter().map(|coin| &coin.code);
    Form::new(format!("Exchange {}'s coins", carrier.name), "exchange")
        .about(carrier.id)
        .choice("Into", "--into", coins, "")
}

pub fn mark() -> Form {
    let mut form =
        Form::new("Mark the start of a game night", "mark").argument("Title", "such as Night 12");
    form.previews = false;
    form
}

pub fn save_loadout() -> Form {
    Form::new("Save this arrangement as a loadout", "loadout save")
        .argument("Name", "such as town, travel or delve")
}

pub fn switches(ledger: &Ledger) -> Form {
    let set = &ledger.party().settings().switches;
    ledger.rules().switches().fold(
        Form::new(
            format!("House rules: {}", ledger.rules().name()),
            "rules set",
        ),
        |form, switch| {
            let now = set
                .iter()
                .find(|(name, _)| name.is(switch.name))
                .map_or("", |(_, choice)| choice);
            form.choice(
                switch.about,
                &format!("--{}", switch.name),
                switch.choices,
                now,
            )
        },
    )
}

/// Each built-in ruleset's name, with its id as the word to send.
pub fn rulesets() -> impl Iterator<Item = (String, Vec<String>)> {
    builtin_ids().filter_map(|id| Some((Rules::builtin(id).ok()?.name().into(), vec![id.into()])))
}

pub fn ruleset(ledger: &Ledger) -> Form {
    let now = builtin_ids()
        .position(|id| id == ledger.rules().id())
        .unwrap_or(0);
    Form::new("Switch ruleset", "rules use").pick("Rules", rulesets(), now)
}

pub fn import(ledger: &Ledger) -> Form {
    let carriers = ledger.party().carriers().map(|carrier| {
        (
            carrier.name.to_string(),
            vec![format!("--into={}", carrier.id)],
        )
    });
    let mut form = Form::new("Import", "import")
        .argument("File", "json, csv, tsv, xlsx, ods, md, txt or ron")
        .pick(
            "Into",
            [("as the file says".to_owned(), Vec::new())]
                .into_iter()
                .chain(carriers),
            0,
        )
        .pick(
            "If already here",
            [
                ("ask", Vec::new()),
                ("replace", words("--replace")),
                ("add", words("--add")),
            ],
            0,
        )
        .choice(
            "Decimal mark",
            "--decimal",
            ["as the file shows", "point", "comma"],
            "",
        );
    (form.previews, form.then) = (false, Then::Confirm);
    form
}

pub fn export() -> Form {
    let formats = [("Markdown", "md"), ("CSV", "csv"), ("JSON", "json")]
        .map(|(name, id)| (name, vec![format!("--format={id}")]));
    let mut form = Form::new("Export", "export")
        .blank("New file", "--output", "or leave empty to see it")
        .pick("Format", formats, 0);
    form.previews = false;
    form
}
