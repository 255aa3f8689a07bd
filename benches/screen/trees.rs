//! Trees of the same shape, as a party and as ncdu's export of a disk.

use drudge::actions::editing::EditItem;
use drudge::actions::item_patch::ItemPatch;
use drudge::actions::{Draft, Position};
use drudge::party::{
    Carrier, CarrierKind, Container, Item, ItemKind, Money, Number, Place, Secrets, Spot, Unit,
    Weight,
};
use drudge::session::{Login, Session};
use drudge::store::{library, save};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::sync::Arc;

pub const CARRIERS: usize = 4;

/// An item and its contents, `rows` in all, with at most `fan_out` things in a container.
fn tree(rows: usize, fan_out: usize, random: &mut fastrand::Rng) -> Item {
    let names = [
        "Torch",
        "Iron spike",
        "Silver goblet",
        "Flask of oil",
        "Bolt of silk",
        "Dagger",
    ];
    let name = if rows > 1 {
        "Sack"
    } else {
        names[random.usize(..names.len())]
    };
    let children = (rows - 1).min(fan_out);
    let share = |child: usize| (rows - 1 + child) / children;
    let kind = ItemKind {
        weight: Some(Weight::pounds(Number::whole(random.u8(1..40)).scaled(1, 4))),
        value: Some(Money::whole(random.u8(..))),
        container: (rows > 1).then(|| {
            Box::new(Container {
                holds: Some(Weight::pounds(Number::whole(10 * rows as u32 + 20))),
                ..Container::default()
            })
        }),
        ..ItemKind::default()
    };
    Item {
        kind,
        contents: (0..children)
            .map(|child| Arc::new(tree(share(child), fan_out, random)))
            .collect(),
        ..Item::new(format!("{name} {}", random.u16(..)).parse().unwrap())
    }
}

fn for_ncdu(item: &Item) -> Value {
    let pounds = item.kind.weight.and_then(|weight| Unit::Lb.figure(weight));
    let size = pounds.unwrap().count_of(Number::whole(1).scaled(1, 4096)) as u64;
    let own = json!({"name": item.name, "asize": size, "dsize": size});
    if item.contents.is_empty() {
        own
    } else {
        [own]
            .into_iter()
            .chain(item.contents.iter().map(|item| for_ncdu(item)))
            .collect()
    }
}

pub fn write_files(folder: &Path, rows: usize, fan_out: usize, edits: usize) {
    let (mut draft, mut random) = (
        Draft::new(&library::empty_party("Bench".parse().unwrap(), "d20").unwrap()),
        fastrand::Rng::with_seed(1),
    );
    let mut root = vec![json!({"name": "/party"})];
    for porter in 0..CARRIERS {
        let (name, pack) = (
            format!("Porter{porter}"),
            tree(rows / CARRIERS, fan_out, &mut random),
        );
        root.push(json!([{"name": name}, for_ncdu(&pack)]));
        let id = draft
            .join(Carrier::new(name.parse().unwrap(), CarrierKind::Character))
            .unwrap();
        draft
            .insert(pack, Spot::On(id, Place::Worn), Position::Last)
            .unwrap();
    }
    library::create(&folder.join("party.ron"), draft.party()).unwrap();
    // In the first format, which every release opens.
    let save = fs::read_to_string(folder.join("party.ron")).unwrap();
    let version = save.lines().find(|line| line.starts_with("version:"));
    let first = save.replacen(version.unwrap(), "version: 1,", 1);
    for name in ["baseline.ron", "baseline.ron.bak1"] {
        fs::write(folder.join(name), &first).unwrap();
    }
    fs::write(
        folder.join("party.json"),
        json!([1, 2, {"progname": "ncdu"}, root]).to_string(),
    )
    .unwrap();
    let mut session = Session::open(&folder.join("party.ron"), Login::default()).unwrap();
    let id = session.party().items().last().unwrap().id;
    for qty in [2, 1].into_iter().cycle().take(edits) {
        let patch = ItemPatch {
            qty: Some(qty),
            ..ItemPatch::default()
        };
        session.submit(EditItem { id, patch }).unwrap();
    }
}

/// A folder with both programs' files. Another process makes them, so that this one stays
/// small: starting a program from a large process is slow, which would blur the ratios.
pub fn prepared(rows: usize, fan_out: usize, edits: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = std::process::Command::new(std::env::current_exe().unwrap());
    writer
        .args([rows, fan_out, edits].map(|figure| figure.to_string()))
        .current_dir(&folder);
    assert!(writer.status().unwrap().success());
    folder
}

/// Gives each porter a player, the first one Ann, and makes every tenth row unidentified, with a GM's note.
pub fn add_secrets(folder: &Path) {
    let path = folder.join("party.ron");
    let mut draft = Draft::new(Session::open(&path, Login::default()).unwrap().ledger());
    let party = draft.party().clone();
    draft
        .edit_settings(|settings| _ = settings.gms.insert("gm".parse().unwrap()))
        .unwrap();
    for (porter, player) in party.carriers().zip(["ann", "bob", "cy", "di"]) {
        draft
            .edit_carrier(porter.id, |porter| porter.player = player.parse().ok())
            .unwrap();
    }
    for row in party
        .items()
        .filter(|row| row.contents.is_empty())
        .step_by(10)
    {
        let disguise = |secrets: &mut Secrets| {
            secrets.looks = format!("Unknown object {}", row.id.0).parse().ok();
            secrets.gm_note = "cursed".parse().unwrap();
        };
        draft
            .edit_item(row.id, |row| row.change_secrets(disguise))
            .unwrap();
    }
    fs::write(path, save::text_of(draft.party()).unwrap()).unwrap();
}

/// Saves the party as `GAME.ron`, with figures in every measure. A sixth of its things pool, and
/// each porter's pack ignores some of what it holds.
pub fn write_under(folder: &Path, game: &str) {
    let session = Session::open(&folder.join("party.ron"), Login::default()).unwrap();
    let mut draft = Draft::new(session.ledger());
    let in_each = |weight: Weight, over: u8| {
        let figure = Unit::Lb.figure(weight).unwrap();
        let figure = figure.ceil_to(Number::whole(1)).scaled(1, over);
        weight
            .or(Some(Unit::Light.weight(figure)))
            .or(Some(Unit::Slots.weight(figure)))
    };
    for row in session.party().items() {
        let over = if row.name.starts_with("Iron spike") {
            20
        } else {
            1
        };
        let restate = |row: &mut Item| {
            row.kind.weight = row.kind.weight.map(|weight| in_each(weight, over));
            if let Some(sack) = &mut row.kind.container {
                sack.holds = sack.holds.map(|holds| in_each(holds, 1));
                sack.ignores = Some(Unit::Bulk.weight(Number::whole(2)));
            }
        };
        draft.edit_item(row.id, restate).unwrap();
    }
    draft
        .edit_settings(|settings| settings.rules = game.parse().unwrap())
        .unwrap();
    library::create(&folder.join(format!("{game}.ron")), draft.party()).unwrap();
}
