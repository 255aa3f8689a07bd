//! Finding items and places by paths such as `Dimwall/backpack/oil`.

use super::reach::readiness;
use super::{Position, Target};
use crate::party::text::{excerpt, short_list};
use crate::party::{Carrier, CarrierId, Item, ItemId, Missing, Name, Party, Place, Result, Spot};
use crate::rules::names;
use crate::{refusal, refuse};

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
            _ => self.matches(&item.name),
        }
    }

    fn matches_level(&self, party: &Party, spot: Spot) -> impl Iterator<Item = Option<Match>> {
        let word = |word: &str| (self.text == word).then_some(Match::Exact);
        let container = |id: ItemId| match parse_id(&self.text) {
            Some(wanted) => (wanted == id).then_some(Match::Exact),
            None => self.matches(&party.item(id).ok()?.name),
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
    // A carrier named in full is never mistaken for a fragment of another name.
    let owner = parts
        .first()
        .and_then(|first| party.carrier_named(&first.text));
    let items = party
        .carriers()
        .filter(|carrier| owner.is_none_or(|owner| owner.id == carrier.id))
        .flat_map(Carrier::items);
    let mut found: Vec<_> = (items.filter(|item| wanted(item)))
        .filter_map(|item| {
            let spot = party.spot_of(item.id).ok()?;
            let slashed =
                item.name.contains('/') && path.to_lowercase().ends_with(&item.name.to_lowercase());
            let rank = match slashed {
                true => (
                    Match::Exact,
                    match_levels(
                        party,
                        &parts[..parts.len().saturating_sub(item.name.matches('/').count())],
                        spot,
                    )?,
                ),
                false => (last.matches_item(item)?, match_levels(party, &parts, spot)?),
            };
            Some((rank, item, spot))
        })
        .collect();
    let Some(best) = found.iter().map(|(rank, ..)| rank.clone()).min() else {
        return Err(refusal!(
            NotFound,
            "Nothing matches \"{}\". Try a shorter part of the name.",
            excerpt(path)
        )
        .with_missing(Missing::Named(last.text)));
    };
    found.retain(|(rank, ..)| *rank == best);
    found.sort_by_key(|(_, item, _)| (item.qty == 0, readiness(party, item.id)));
    let (_, first, spot) = found[0];
    let holder = |spot| party.root(spot).map(|(carrier, _)| carrier.id).ok();
    let gives_way = |other: &Item, at| {
        holder(at) == holder(spot) || readiness(party, other.id) > readiness(party, first.id)
    };
    if found[1..]
        .iter()
        .all(|(_, other, at)| other.stacks_with(first) && gives_way(other, *at))
    {
        return Ok(first);
    }
    let candidates = found
        .iter()
        .map(|(_, item, spot)| format!("{}/{} ({})", party.path(*spot), item.label(), item.id));
    refuse!(
        Ambiguous,
        "\"{}\" could be {}. Give more of the path, or the id.",
        excerpt(path),
        short_list(candidates)
    )
}

/// A carrier to stow on, one of its places, a container, or a container's outside.
pub fn place(party: &Party, path: &str) -> Result<Target> {
    let path = path.trim().trim_end_matches('/');
    let container = |path| match find(party, path, |item| item.kind.container.is_some())
        .or_else(|why| item(party, path).map_err(|_| why))?
    {
        item if item.kind.container.is_some() => Ok(item.id),
        item => refuse!(Invalid, "{} is not a container.", item.name),
    };
    if let Some(carrier) = party.carrier_named(path) {
        return Ok(Target::Stow(carrier.id));
    }
    let spot = match path.rsplit_once('/') {
        None => match carrier(party, path) {
            Ok(carrier) => return Ok(Target::Stow(carrier.id)),
            Err(why)
                if party
                    .carriers()
                    .any(|c| Part::new(path).matches(&c.name).is_some())
                    || (parse_id(path).is_none()
                        && item(party, path).is_err_and(|why| why.missing.is_some())) =>
            {
                return Err(why);
            }
            Err(_) => Spot::In(container(path)?),
        },
        Some((bag, last)) if last.trim().eq_ignore_ascii_case("outside") => {
            Spot::Outside(container(bag)?)
        }
        Some((name, last)) => match Place::named(last) {
            Some(place) => Spot::On(carrier(party, name)?.id, place),
            None => Spot::In(container(path)?),
        },
    };
    Ok(Target::At(spot, Position::Last))
}
