//! `catalogue`: what the rules know by name, and the party's own entries.

use super::{Reply, RowKind, Session, Table};
use crate::actions::{items, path};
use crate::party::{Money, Name, Result, Weight};
use crate::rules::Rules;
use clap::Subcommand;

#[derive(Clone, Debug, Subcommand)]
pub enum CatalogueCommand {
    /// List the things, packs, animals and vehicles that can be named
    List {
        /// Part of a name
        word: Option<String>,
    },
    /// Keep an item's figures, so that its name finds them from now on
    Add {
        /// A path or an id
        item: String,
    },
    /// Forget one of the party's own entries
    Remove {
        /// The entry's name
        name: String,
    },
}

impl CatalogueCommand {
    pub fn run(&self, session: &mut Session) -> Result<Reply> {
        match self {
            Self::List { word } => Ok(listing(
                session.ledger().rules(),
                &word.clone().unwrap_or_default().to_lowercase(),
            )
            .into()),
            Self::Add { item } => session
                .commit(|draft| items::remember(draft, path::item(draft.party(), item)?.id))
                .map(Reply::Done),
            Self::Remove { name } => session
                .commit(|draft| items::forget(draft, name))
                .map(Reply::Done),
        }
    }
}

fn listing(rules: &Rules, word: &str) -> Table {
    let mut table = Table::new("Catalogue", "lrrl");
    table.add(RowKind::Titles, ["Name", "Weight", "Price"]);
    let mut add = |name: &Name, weight: Option<Weight>, price: Option<Money>, about: String| {
        if name.to_lowercase().contains(word) {
            let (weight, price) = (
                weight.map(|weight| rules.show_weight(weight)),
                price.map(|price| rules.show_money(price)),
            );
            table.row([
                name.to_string(),
                weight.unwrap_or_default(),
                price.unwrap_or_else(|| "?".into()),
                about,
            ]);
        }
    };
    let catalogue = rules.catalogue();
    for item in catalogue.items().iter().map(|entry| &entry.item) {
        let holds = item
            .kind
            .container
            .as_ref()
            .and_then(|container| container.holds)
            .map(|holds| format!("holds {}", rules.show_weight(holds)));
        add(
            &item.name,
            item.kind.weight,
            item.kind.value,
            holds
                .or((item.kind.lot > 1).then(|| format!("for {}", item.kind.lot)))
                .unwrap_or_default(),
        );
    }
    catalogue.kits().iter().for_each(|kit| {
        add(
            &kit.name,
            None,
            kit.price,
            "unfolds into its contents".into(),
        )
    });
    catalogue.beasts().iter().for_each(|beast| {
        add(
            &beast.name,
            beast.body.weight,
            beast.price,
            super::word_for(&beast.kind),
        )
    });
    table
}
