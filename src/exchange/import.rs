//! What every reader produces.

use super::character::shown::Shown;
use crate::actions::converter::Converter;
use crate::actions::{Draft, converting};
use crate::events::{CharacterNotice, Conversion, Guess, ImportNotice, Notice};
use crate::party::{Carrier, CarrierId, Item, ItemId, MAX_CARRIERS, Name, Party, Place, Result};
use crate::refuse;
use crate::rules::{Ledger, Rules};
use std::mem;

#[derive(Debug, Default)]
pub struct Import {
    pub(super) holders: Vec<Holder>,
    pub notes: Vec<ImportNotice>,
    /// What a list's or sheet's headings and owners were taken for.
    pub guesses: Vec<Guess>,
    /// What had to change to bring another party under this one's rules.
    pub conversions: Vec<Notice>,
    /// For a drudge file, the party just as it was.
    pub(super) whole: Option<Party>,
    /// For another tool's character, who is the first holder, what that tool shows of them.
    pub(super) shown: Option<Shown>,
    /// What that character owns but does not carry, if their tool tells the two apart.
    pub(super) uncarried: Option<Holder>,
}

#[derive(Debug, Default)]
pub(super) struct Holder {
    /// None for things that the file gives to nobody.
    pub carrier: Option<Carrier>,
    /// The file describes this carrier, and does not just name it as an owner.
    pub described: bool,
    pub items: Vec<(Placed, Item)>,
}

/// Where the file has a row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Placed {
    #[default]
    Unsaid,
    On(Place),
    /// In the row with this index.
    In(usize),
    Outside(usize),
    /// In a container that the party already has.
    InExisting(ItemId),
}

/// An item that is not yet inside its container.
pub(super) struct ImportRow {
    pub item: Item,
    pub holder: usize,
    pub placed: Placed,
}

impl Import {
    /// The index of the holder with this carrier's name, who is added if new.
    pub(super) fn holder(&mut self, carrier: Option<Carrier>) -> Result<usize> {
        let is_named = |holder: &Holder| match (&holder.carrier, &carrier) {
            (Some(known), Some(carrier)) => known.name.is(&carrier.name),
            (known, carrier) => known.is_none() && carrier.is_none(),
        };
        if let Some(index) = self.holders.iter().position(is_named) {
            return Ok(index);
        }
        if self.holders.len() > MAX_CARRIERS {
            refuse!(
                OverLimit,
                "there are more owners than the {MAX_CARRIERS} carriers that a party can have."
            );
        }
        self.holders.push(Holder {
            carrier,
            ..Holder::default()
        });
        Ok(self.holders.len() - 1)
    }

    /// A character who was read under their own game, brought into one of another measure.
    pub(super) fn converted(mut self, from: &Rules, to: &Rules) -> Self {
        let mut converter = Converter::new(from, to);
        for holder in self.holders.iter_mut().chain(&mut self.uncarried) {
            holder
                .carrier
                .iter_mut()
                .for_each(|carrier| converter.carrier(carrier));
            for (_, item) in &mut holder.items {
                item.for_each_mut(&mut |item| converter.item(item));
            }
        }
        let game = Name::cut(from.name());
        self.conversions
            .push(Notice::Import(ImportNotice::Character(
                CharacterNotice::OtherGame(game),
            )));
        // What is unknown is listed for every import.
        let is_news = |conversion: &Conversion| !matches!(conversion, Conversion::NowWeighed(_));
        let conversions = converter.conversions().into_iter().filter(is_news);
        self.conversions.extend(conversions.map(Notice::Converted));
        self.shown = None;
        self
    }

    /// Another drudge party, brought under the rules of the one that it joins.
    pub(super) fn of_party(source: Ledger, target: &Ledger) -> Result<Self> {
        let theirs = source.party().settings();
        let ours = target.party().settings();
        let is_untouched = target.party().next_id() == 1 && ours.house_rules.is_none();
        let mut draft = Draft::new(&source);
        let mut import = Self::default();
        if is_untouched && (theirs.rules == ours.rules || theirs.house_rules.is_some()) {
            import.whole = Some(source.party().clone());
        } else if theirs.rules != ours.rules || theirs.house_rules != ours.house_rules {
            converting::switch(&mut draft, ours.rules_choice())?;
            import.conversions = mem::take(&mut draft.notices);
        }
        import.holders = draft.party().carriers().map(Holder::of).collect();
        Ok(import)
    }
}

impl Holder {
    fn of(carrier: &Carrier) -> Self {
        let mut items = Vec::new();
        for place in Place::ALL {
            for item in carrier.place(place) {
                items.push((Placed::On(place), Item::clone(item)));
            }
        }
        let described = carrier.id != CarrierId::GROUND;
        Self {
            carrier: described.then(|| carrier.bare()),
            described,
            items,
        }
    }
}
