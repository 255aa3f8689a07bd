//! What the rules know by name.

use super::table::Column::{Left, Right};
use super::table::{RowKind, Table};
use crate::actions::typed::word_for;
use crate::party::{Item, Money, Name, Result, Weight, text};
use crate::rules::{Rules, builtin_ids};
use crate::wording::bond_words;

pub fn catalogue(rules: &Rules, word: &str) -> Table {
    let word = word.to_lowercase();
    let mut table = Table::new("Catalogue", &[Left, Right, Right, Left]);
    table.add(RowKind::Titles, ["Name", rules.measure().title(), "Price"]);
    let mut add = |name: &Name, weight: Option<Weight>, price: Option<Money>, about: String| {
        if name.to_lowercase().contains(&word) {
            let weight = weight
                .map(|weight| rules.show_weight(weight))
                .unwrap_or_default();
            let price = price.map_or("?".into(), |price| rules.show_money(price));
            table.row([name.to_string(), weight, price, about]);
        }
    };
    let catalogue = rules.catalogue();
    for item @ Item { name, kind, .. } in catalogue.items().iter().map(|entry| &entry.item) {
        let about = match kind
            .container
            .as_ref()
            .and_then(|container| container.holds)
        {
            Some(holds) => format!("holds {}", rules.show_weight(holds)),
            None if kind.lot > 1 => format!("for {}", kind.lot),
            None => magic_of(item, rules),
        };
        add(name, kind.weight, kind.value, about);
    }
    for variety in catalogue.varieties() {
        add(
            &variety.name,
            None,
            variety.adds,
            "on top of its base thing".into(),
        );
    }
    for outfit in catalogue.outfits() {
        add(
            &outfit.name,
            None,
            None,
            "what the class starts with".into(),
        );
    }
    for kit in catalogue.kits() {
        add(
            &kit.name,
            None,
            kit.price,
            "unfolds into its contents".into(),
        );
    }
    for beast in catalogue.beasts() {
        add(
            &beast.name,
            beast.body.weight,
            beast.price,
            word_for(&beast.kind),
        );
    }
    table
}

fn magic_of(item: &Item, rules: &Rules) -> String {
    let parts = [
        item.kind.magic.as_ref().map(|_| "magic".into()),
        item.needs_attunement()
            .then(|| bond_words(rules).noun.into()),
        item.state.charges.map(|charges| {
            text::counted(
                charges.max() as usize,
                if item.has_uses() { "use" } else { "charge" },
            )
        }),
    ];
    parts
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join(", ")
}

pub fn rulesets() -> Result<Table> {
    let mut table = Table::new("Rulesets", &[Left, Left]);
    for id in builtin_ids() {
        table.row([id, Rules::builtin(id)?.name()]);
    }
    Ok(table)
}
