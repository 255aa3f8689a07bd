//! Finding items and places by paths such as `Dimwall/backpack/oil`.

use super::readiness::readiness;
use super::{Position, Target};
use crate::party::text::{excerpt, short_list};
use crate::party::{
    Carrier, CarrierId, Charges, ErrorKind, Item, ItemId, Missing, Name, Party, Place, Result, Spot,
};
use crate::rules::names;
use crate::{refusal, refuse};
use std::iter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Exact,
    /// The same words, as "torches" is for "Torch".
    Spelling,
    /// What the thing is: "sword" is more a long sword than a sword belt.
    LastWord,
    Fragment,
}

/// One part of a path, prepared for comparing with many names.
struct Part {
    text: String,
    stem: String,
}

impl Part {
    fn new(text: &str) -> Self {
        Self {
            text: text.trim().to_lowercase(),
            stem: names::words(text).join(" "),
        }
    }

    fn matches(&self, name: &Name) -> Option<Match> {
        if name.is(&self.text) {
            Some(Match::Exact)
        } else if names::same(name, &self.text) {
            Some(Match::Spelling)
        } else if names::words(name).last() == Some(&self.stem) {
            Some(Match::LastWord)
        } else {
            let stemmed =
                || !self.stem.is_empty() && names::words(name).join(" ").contains(&self.stem);
            (name.to_lowercase().contains(&self.text) || stemmed()).then_some(Match::Fragment)
        }
    }

    fn matches_item(&self, item: &Item) -> Option<Match> {
        match &item.kind.coin {
            Some(coin) if coin.is(&self.text) => Some(Match::Exact),
            _ => self.matches_names(item),
        }
    }

    /// A GM may go by either.
    fn matches_names(&self, item: &Item) -> Option<Match> {
        let names = iter::once(&item.name).chain(item.looks());
        names.filter_map(|name| self.matches(name)).min()
    }

    fn matches_level(&self, party: &Party, spot: Spot) -> impl Iterator<Item = Option<Match>> {
        let word = |word: &str| (self.text == word).then_some(Match::Exact);
        let container = |id: ItemId| match parse_id(&self.text) {
            Some(wanted) => (wanted == id).then_some(Match::Exact),
            None => self.matches_names(party.item(id).ok()?),
        };
        match spot {
            Spot::In(id) => vec![container(id)],
            Spot::Outside(id) => vec![word("outside"), container(id)],
            Spot::On(id, place) => {
                vec![
                    word(place.word()),
                    party.carrier(id).ok().and_then(|c| self.matches(&c.name)),
                ]
            }
        }
        .into_iter()
    }
}

pub fn parse_id(text: &str) -> Option<ItemId> {
    text.trim().strip_prefix('#')?.parse().ok().map(ItemId)
}

/// How well the leading parts of a path match the levels around a spot, innermost first.
fn match_levels(party: &Party, parts: &[Part], spot: Spot) -> Option<Vec<Match>> {
    let mut used = 0;
    let mut matches = Vec::new();
    for part in parts.iter().rev() {
        let levels = party
            .outward(spot)
            .flat_map(|spot| part.matches_level(party, spot));
        let (level, quality) = levels
            .enumerate()
            .skip(used)
            .find_map(|(level, quality)| Some((level, quality?)))?;
        used = level + 1;
        matches.push(quality);
    }
    Some(matches)
}

/// By its name, part of it, or its id.
pub fn carrier<'a>(party: &'a Party, name: &str) -> Result<&'a Carrier> {
    if let Some(ItemId(id)) = parse_id(name) {
        return party
            .carrier(CarrierId(id))
            .or_else(|why| party.carrier_named(name).ok_or(why));
    }
    let part = Part::new(name);
    let found: Vec<_> = party
        .carriers()
        .filter_map(|carrier| Some((part.matches(&carrier.name)?, carrier)))
        .collect();
    let best = found
        .iter()
        .map(|(quality, _)| *quality)
        .min()
        .filter(|_| !part.text.is_empty());
    let found: Vec<_> = found
        .into_iter()
        .filter(|(quality, _)| Some(*quality) == best)
        .map(|(_, carrier)| carrier)
        .collect();
    match found[..] {
        [carrier] => Ok(carrier),
        [] => refuse!(
            NotFound,
            "No carrier is called \"{}\". The party has {}.",
            excerpt(name),
            short_list(party.carriers().map(|c| &c.name))
        ),
        [one, other, ..] if one.name.is(&other.name) => refuse!(
            Ambiguous,
            "A hidden stash has the name {} too. Give its id, {}, or the other's, {}.",
            one.name,
            other.id,
            one.id
        ),
        _ => refuse!(
            Ambiguous,
            "\"{}\" could be {}. Give more of the name.",
            excerpt(name),
            short_list(found.iter().map(|c| &c.name))
        ),
    }
}

pub fn item<'a>(party: &'a Party, path: &str) -> Result<&'a Item> {
    find(party, path, |_| true)
}

/// Of the things that a path may mean, one that is as `wanted`, if there is any.
pub fn item_preferring<'a>(
    party: &'a Party,
    path: &str,
    wanted: impl Fn(&Item) -> bool,
) -> Result<&'a Item> {
    match (find(party, path, wanted), item(party, path)) {
        // What the path names outright is never passed over for some other thing.
        (Ok(preferred), Ok(plain)) if preferred.name != plain.name => Ok(plain),
        (Err(why), plain) if why.kind == ErrorKind::NotFound => plain,
        (preferred, _) => preferred,
    }
}

/// An item that a path may mean.
struct Candidate<'a> {
    item: &'a Item,
    spot: Spot,
    /// How well its name matches, and then each level around it.
    rank: (Match, Vec<Match>),
}

fn find<'a>(party: &'a Party, path: &str, wanted: impl Fn(&Item) -> bool) -> Result<&'a Item> {
    let mut parts: Vec<_> = path
        .split('/')
        .filter(|part| !part.trim().is_empty())
        .map(Part::new)
        .collect();
    let Some(last) = parts.pop() else {
        refuse!(Invalid, "Name an item, like Dimwall/backpack/oil or #17.")
    };
    if let Some(id) = parse_id(&last.text) {
        return Ok(party.item(id)?);
    }
    let candidate = |item: &'a Item| {
        let spot = party.spot_of(item.id).ok()?;
        let slashes = item.name.matches('/').count();
        let rank = if slashes > 0 && path.to_lowercase().ends_with(&item.name.to_lowercase()) {
            let before_name = &parts[..parts.len().saturating_sub(slashes)];
            (Match::Exact, match_levels(party, before_name, spot)?)
        } else {
            (last.matches_item(item)?, match_levels(party, &parts, spot)?)
        };
        Some(Candidate { item, spot, rank })
    };
    // A carrier named in full is never mistaken for a fragment of another name.
    let owner = parts
        .first()
        .and_then(|first| party.carrier_named(&first.text));
    let carriers = party
        .carriers()
        .filter(|carrier| owner.is_none_or(|owner| owner.id == carrier.id));
    let items = carriers
        .flat_map(Carrier::items)
        .filter(|item| wanted(item));
    let mut found: Vec<_> = items.filter_map(candidate).collect();
    let Some(best) = found.iter().map(|found| found.rank.clone()).min() else {
        let nothing = refusal!(
            NotFound,
            "Nothing matches \"{}\". Try a shorter part of the name.",
            excerpt(path)
        );
        return Err(nothing.with_missing(Missing::Named(last.text)));
    };
    found.retain(|found| found.rank == best);
    readiest(party, path, found)
}

/// Among equal things the readiest is meant, unless another carrier has one just as ready.
fn readiest<'a>(party: &'a Party, path: &str, mut found: Vec<Candidate<'a>>) -> Result<&'a Item> {
    found.sort_by_key(|found| {
        (
            found.item.qty == 0,
            readiness(party, found.item.id),
            found.item.uses().map(Charges::left),
        )
    });
    let first = found[0].item;
    let holder = |item: &Item| party.holder(item.id).map(|carrier| carrier.id).ok();
    let gives_way = |other: &Item| {
        holder(other) == holder(first) || readiness(party, other.id) > readiness(party, first.id)
    };
    if found[1..]
        .iter()
        .all(|other| other.item.is_as_good_as(first) && gives_way(other.item))
    {
        return Ok(first);
    }
    let full_path = |found: &Candidate| {
        format!(
            "{}/{} ({})",
            party.path(found.spot),
            found.item.label(),
            found.item.id
        )
    };
    refuse!(
        Ambiguous,
        "\"{}\" could be {}. Give more of the path, or the id.",
        excerpt(path),
        short_list(found.iter().map(full_path))
    )
}

fn container(party: &Party, path: &str) -> Result<ItemId> {
    let is_container = |item: &Item| item.kind.container.is_some();
    let found =
        find(party, path, is_container).or_else(|why| item(party, path).map_err(|_| why))?;
    if !is_container(found) {
        refuse!(Impossible, "{} is not a container.", found.name);
    }
    Ok(found.id)
}

/// A carrier to stow on, one of its places, a container, or a container's outside.
pub fn place(party: &Party, path: &str) -> Result<Target> {
    let path = path.trim().trim_end_matches('/');
    if let Some(carrier) = party.carrier_named(path) {
        return Ok(Target::Stow(carrier.id));
    }
    let Some((front, last)) = path.rsplit_once('/') else {
        return carrier_or_container(party, path);
    };
    let is_outside = last.trim().eq_ignore_ascii_case("outside");
    let place = Place::named(last);
    // A container may really be called "Outside" or "Hands".
    let is_called_so = |item: &Item| item.kind.container.is_some() && item.name.is(last);
    let spot = match place {
        _ if (is_outside || place.is_some())
            && let Ok(bag) = find(party, path, is_called_so) =>
        {
            Spot::In(bag.id)
        }
        Some(place) => Spot::On(carrier(party, front)?.id, place),
        None if is_outside => Spot::Outside(container(party, front)?),
        None => Spot::In(container(party, path)?),
    };
    Ok(Target::At(spot, Position::Last))
}

fn carrier_or_container(party: &Party, word: &str) -> Result<Target> {
    let no_carrier = match carrier(party, word) {
        Ok(carrier) => return Ok(Target::Stow(carrier.id)),
        Err(why) if why.kind == ErrorKind::Ambiguous => return Err(why),
        Err(why) => why,
    };
    match container(party, word) {
        Ok(id) => Ok(Target::At(Spot::In(id), Position::Last)),
        Err(why) if matches!(why.missing, Some(Missing::Named(_))) => Err(no_carrier),
        Err(why) => Err(why),
    }
}
