//! An event as a clause without its subject: "sold Ruby", or in a preview "sell Ruby".

use super::bonds::bond_words;
use super::changes::{carrier_change, hand_change, item_change};
use super::money::{Sums, coins, purses};
use super::reach::reach_step;
use super::secrets::concealed;
use super::subjects::{location, locations, night, thing, things, when};
use super::tense::Tense;
use super::upkeep::{rolls, time_passed, to_burn, whose};
use super::verbs::verb;
use crate::events::{
    Contents, Delivery, Entry, EntryKind, Event, Goal, HandEdit, LostEdit, Movement, SortBy, Taken,
    Way,
};
use crate::party::text::{self, counted, grouped, list, short_list};
use crate::party::{CarrierKind, Note};
use crate::rules::Rules;

pub fn event(event: &Event, tense: Tense, rules: &Rules) -> String {
    let voice = Voice { tense, rules };
    let (past, present) = verb(event, rules);
    let verb = if tense == Tense::Past { past } else { present };
    let clause = voice.rest_of(event);
    // What is stored may have been tampered with.
    text::clean(&if verb.is_empty() {
        clause
    } else {
        format!("{verb} {clause}")
    })
}

/// "undid: sold Ruby".
pub fn entry(kind: EntryKind, of: &Event, tense: Tense, rules: &Rules) -> String {
    let opening = match (kind, tense) {
        (EntryKind::Edit, _) => return event(of, tense, rules),
        (EntryKind::Undo(_), Tense::Past) => "undid",
        (EntryKind::Undo(_), Tense::Present) => "undo",
        (EntryKind::Redo(_), Tense::Past) => "redid",
        (EntryKind::Redo(_), Tense::Present) => "redo",
    };
    match of {
        // What became of the play meanwhile is no longer so.
        Event::EditedByHand(edit) if edit.was_stale() => {
            format!("{opening}: changed the save by hand")
        }
        _ => format!("{opening}: {}", event(of, Tense::Past, rules)),
    }
}

/// What an entry did, with what the dice gave.
pub fn logged(logged: &Entry, rules: &Rules) -> String {
    let mut clause = entry(logged.kind, &logged.event, Tense::Past, rules);
    if !logged.rolls.is_empty() {
        clause += &format!(". {}", rolls(&logged.rolls));
    }
    for note in &logged.secrecy.notes {
        clause += &format!(". GM's note: {note}");
    }
    text::clean(&clause)
}

/// "ann sold Ruby".
pub fn by_author(entry: &Entry, rules: &Rules) -> String {
    format!("{} {}", entry.by, logged(entry, rules))
}

struct Voice<'a> {
    tense: Tense,
    rules: &'a Rules,
}

impl Voice<'_> {
    /// All that follows the verb.
    fn rest_of(&self, of: &Event) -> String {
        let money = Sums(self.rules);
        match of {
            Event::Added {
                things: added,
                to,
                found,
            } => match &found[..] {
                [] => format!("{} to {}", things(added), locations(to)),
                _ => format!(
                    "{} to {} ({})",
                    things(added),
                    locations(to),
                    join(found.iter().map(Note::to_string), "; ")
                ),
            },
            Event::EditedItem { thing, at, changes } => {
                let changes = join(
                    changes.iter().map(|change| item_change(change, self.rules)),
                    ", ",
                );
                format!("{} ({}): {changes}", thing.name, location(at))
            }
            Event::Removed(all) => short_list(all.iter().map(taken)),
            Event::Used {
                taken: used, left, ..
            } => format!("{}, leaving {}", taken(used), grouped(*left)),
            Event::SpentCharges { one, count, left } => format!(
                "{} of {}, leaving {}",
                counted(*count as usize, "charge"),
                whose(one),
                left.left()
            ),
            Event::Attuned { who, thing, ended } => {
                let bond = if self.rules.invests() {
                    format!("{} for {}", thing.name, who.name)
                } else {
                    format!("{} to {}", who.name, thing.name)
                };
                match &ended[..] {
                    [] => bond,
                    ended => format!("{bond}, in place of {}", things(ended)),
                }
            }
            Event::EndedAttunement { who, thing } => {
                let words = bond_words(self.rules);
                format!("{}'s {} {} {}", who.name, words.noun, words.to, thing.name)
            }
            Event::Lit {
                one, burns, oil, ..
            } => {
                let oil = oil.as_ref().map(|oil| format!(", using {}", taken(oil)));
                format!(
                    "{}{}{}",
                    whose(one),
                    to_burn(*burns),
                    oil.unwrap_or_default()
                )
            }
            Event::Doused { one, burns } => whose(one) + &to_burn(*burns),
            Event::Waited(passed) => time_passed(passed, self.tense),
            Event::Moved(moved) => self.moved(moved),
            Event::Reordered {
                thing: row,
                way: Way::Up,
            } => format!("{} up its list", thing(row)),
            Event::Reordered {
                thing: row,
                way: Way::Down,
            } => format!("{} down its list", thing(row)),
            Event::Sorted { at, by } => format!("{} by {}", location(at), sort_order(*by)),
            Event::DroppedPack { carrier, pack } => {
                format!("{}'s {}", carrier.name, pack.name.to_lowercase())
            }
            Event::PickedUp {
                carrier,
                things: picked,
            } => format!("{} for {}", things(picked), carrier.name),
            Event::Reached { thing, steps } if steps.is_empty() => {
                format!("{} in hand", thing.name)
            }
            Event::Reached { thing, steps } => format!(
                "{} in hand: {}",
                thing.name,
                join(steps.iter().map(reach_step), ", ")
            ),
            Event::CarriedOut { goal, moves } => carried_out(goal, moves),
            Event::Paid {
                payer,
                with,
                amount,
                to,
                change,
                reason,
            } => {
                money.paid(&purses(payer, with), *amount, to.as_ref(), reason)
                    + &money.change(*change, with)
            }
            Event::Bought {
                things: goods,
                to,
                payer,
                with,
                price,
                left,
            } => format!(
                "{} to add {} to {}",
                money.spent(payer, with, *price, *left),
                things(goods),
                locations(to)
            ),
            Event::SharedOut {
                coins,
                proceeds,
                among,
                full_share,
            } => format!(
                "{} {}",
                money.sum(*coins + *proceeds),
                money.shares(among, *full_share)
            ),
            Event::Exchanged {
                carrier,
                given,
                got,
                lighter_by,
            } => format!(
                "{}'s {} into {}{}",
                carrier.name,
                coins(given),
                coins(got),
                money.saving(*lighter_by)
            ),
            Event::Split {
                stash,
                among,
                full_share,
                left,
            } => money.split(stash, among, *full_share, *left),
            Event::Dealt { stash, hands } => format!(
                "{}'s valuables: {}",
                stash.name,
                join(hands.iter().map(|hand| money.hand(hand)), "; ")
            ),
            Event::MovedCarrier { carrier, place } => format!("{} to place {place}", carrier.name),
            Event::Sold(sales) => short_list(
                sales
                    .iter()
                    .map(|sale| format!("{} for {}", taken(&sale.taken), money.sum(sale.proceeds))),
            ),
            Event::AddedCarrier {
                carrier,
                kind,
                like,
            } => match (like, kind) {
                (Some(like), _) => {
                    format!("the {} {} to the party", like.to_lowercase(), carrier.name)
                }
                (None, CarrierKind::Stash) => format!("the stash {} to the party", carrier.name),
                (None, _) => format!("{} to the party", carrier.name),
            },
            Event::EditedCarrier { carrier, changes } => format!(
                "{}: {}",
                carrier.name,
                join(
                    changes
                        .iter()
                        .map(|change| carrier_change(change, self.rules)),
                    ", "
                )
            ),
            Event::RemovedCarrier {
                carrier,
                left_things: false,
            } => format!("{} from the party", carrier.name),
            Event::RemovedCarrier {
                carrier,
                left_things: true,
            } => format!(
                "{} from the party, leaving their things on the Ground",
                carrier.name
            ),
            Event::Hid(what) | Event::Revealed(what) => concealed(what),
            Event::Identified { thing: row, looked } => format!("{looked} as {}", row.name),
            Event::NamedGm(name) => format!("{name} a GM"),
            Event::RemovedGm(name) => format!("{name} a player again"),
            Event::Renamed(name) => format!("the party {name}"),
            Event::SavedLoadout(name) | Event::RemovedLoadout(name) => {
                format!("the loadout {name}")
            }
            Event::AddedToCatalogue(name) => format!("{name} in the party's catalogue"),
            Event::RemovedFromCatalogue(name) => format!("{name} out of the party's catalogue"),
            Event::SwitchedRules {
                name,
                house_rules: true,
            } => format!("to the house rules {name}"),
            Event::SwitchedRules {
                name,
                house_rules: false,
            } => format!("to the rules {name}"),
            Event::SetSwitches(set) => list(
                set.iter()
                    .map(|(name, choice)| format!("{name} to {choice}")),
            ),
            Event::Imported { file, rows } => {
                let each = rows
                    .iter()
                    .map(|(who, rows)| format!("{} for {}", counted(*rows, "row"), who.name));
                format!("{} from {file}", short_list(each))
            }
            Event::ImportedParty { file, name } => format!("the party {name} from {file}"),
            Event::Marked(title) => night(title.as_ref()),
            Event::Restored(time) => format!("the backup of {}", when(*time)),
            Event::KeptTrial { events, .. } | Event::Several(events) => short_list(
                events
                    .iter()
                    .map(|tried| event(tried, self.tense, self.rules)),
            ),
            Event::EditedByHand(edit) => self.hand_edit(edit),
            Event::CopiedBack { edits } => format!(
                "an older save back, from {} before",
                counted(*edits, "edit")
            ),
            Event::Worded(sentence) => sentence.clone(),
        }
    }

    fn moved(&self, moved: &Movement) -> String {
        let fits = if self.tense == Tense::Past {
            "did not fit"
        } else {
            "cannot fit"
        };
        if moved.left.is_empty() {
            movement(moved)
        } else {
            format!("{}; {} {fits}", movement(moved), things(&moved.left))
        }
    }

    fn hand_edit(&self, edit: &HandEdit) -> String {
        let mut clause = "the save by hand".to_owned();
        if !edit.changes.is_empty() {
            clause += &format!(": {}", short_list(edit.changes.iter().map(hand_change)));
        }
        if edit.was_stale() {
            clause += &format!(". {}", played_meanwhile(edit, self.rules));
        }
        clause
    }
}

/// What became of the edits that an editor's stale save lacked.
pub(super) fn played_meanwhile(edit: &HandEdit, rules: &Rules) -> String {
    let lost = |lost: &LostEdit| {
        format!(
            "{} {}",
            lost.by,
            entry(lost.kind, &lost.event, Tense::Past, rules)
        )
    };
    let unread = edit
        .is_log_damaged
        .then(|| "what a damaged part of the log held".to_owned());
    let lost = join(edit.lost.iter().map(lost).chain(unread), "; ");
    let all = counted(
        edit.made_again + edit.lost.len() + usize::from(edit.is_log_damaged),
        "edit",
    );
    let mut sentences = Vec::new();
    if !lost.is_empty() {
        sentences.push(format!(
            "It was {all} behind, and this could not be done again: {lost}"
        ));
    } else if edit.made_again > 0 {
        sentences.push(format!("It was {all} behind, and nothing of that is lost"));
    }
    if !edit.taken_back.is_empty() {
        let changes = short_list(edit.taken_back.iter().map(hand_change));
        sentences.push(format!(
            "It replaces an earlier edit by hand, in which {changes}"
        ));
    }
    sentences.join(". ")
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// "Torch ×3 from Dimwall's hands to the Ground".
pub fn movement(moved: &Movement) -> String {
    let what = things(&moved.things);
    let to = locations(&moved.to);
    match &moved.from {
        Some(from) if moved.to == [from.clone()] => format!("{what} within {to}"),
        Some(from) => format!("{what} from {} to {to}", location(from)),
        None => format!("{what} to {to}"),
    }
}

/// For whoever just made the moves, and knows where from. None for any other edit.
pub fn own_moves(event: &Event) -> Option<String> {
    let clause = |part: &Event| match part {
        Event::Moved(moved) if moved.left.is_empty() => Some(format!(
            "{} to {}",
            things(&moved.things),
            locations(&moved.to)
        )),
        _ => None,
    };
    let clauses: Option<Vec<_>> = event.parts().into_iter().map(clause).collect();
    Some(format!(
        "Moved {}.",
        short_list(clauses.filter(|all| !all.is_empty())?)
    ))
}

/// What follows "sorted by".
pub fn sort_order(by: SortBy) -> &'static str {
    match by {
        SortBy::Kind => "kind",
        SortBy::Name => "name",
        SortBy::Weight => "weight",
        SortBy::Value => "value",
    }
}

fn taken(taken: &Taken) -> String {
    let contents = match taken.contents {
        None => "",
        Some(Contents::MoveUp) => " (but not what it held)",
        Some(Contents::GoToo) => " (with its contents)",
    };
    format!(
        "{} from {}{contents}",
        thing(&taken.thing),
        location(&taken.from)
    )
}

fn carried_out(goal: &Goal, moves: &[Delivery]) -> String {
    let object = match goal {
        Goal::Haul => "the haul".into(),
        Goal::Balance => "the party".into(),
        Goal::Shed(carrier) => carrier.name.to_string(),
        Goal::Loadout(name) => format!("to the loadout {name}"),
    };
    let delivery = |made: &Delivery| format!("{} to {}", thing(&made.thing), locations(&made.to));
    format!("{object}: {}", short_list(moves.iter().map(delivery)))
}
