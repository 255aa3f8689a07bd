//! The menus for where the cursor is. They offer only what applies, and say what would come of it.

use super::edits::manner_of;
use super::shortcuts::{check_is_allowed, intent_of};
use crate::actions::Target;
use crate::actions::activation::Activation;
use crate::actions::dropping::{PickUp, pack_of};
use crate::actions::moving::IfFull;
use crate::actions::readiness::is_out_of_reach;
use crate::actions::sorting::Sort;
use crate::actions::usage::Usage;
use crate::events::{Event, Location, Part, Roll, SortBy};
use crate::party::text::{capitalised, counted};
use crate::party::{Carrier, CarrierId, CarrierKind, Item, Result, Role, Spot};
use crate::session::{Request, Seat};
use crate::tui::board::{Drag, Grip, Scene, View, going_after, prospect};
use crate::tui::dialogs::{Choice, HowMany, Intent, Menu};
use crate::tui::drawing::{Hit, Remark, Tone};
use crate::tui::keys::menus::{self, Entry, MORE};
use crate::tui::keys::{Action, Keymap, Topic};
use crate::{refuse, wording};

pub fn menu_of(action: Action, scene: Scene, keymap: &Keymap) -> Result<Menu> {
    let chosen = scene.board.chosen(scene.party()).unwrap_or_default();
    let carrier = match chosen.first().filter(|_| action != Action::PartyMenu) {
        Some(first) => scene.party().holder(first.id)?,
        None => scene.party().carrier(scene.board.carrier())?,
    };
    let things = chosen.iter().map(|portion| scene.party().item(portion.id));
    let menus = Menus {
        scene,
        keymap,
        carrier,
        things: things.map(|item| Ok(&**item?)).collect::<Result<_>>()?,
    };
    match action {
        Action::PartyMenu => Ok(menus.of_party()),
        Action::Give => takers(
            scene,
            keymap,
            &Drag::new(scene.party(), &chosen, Grip::Keys)?,
            &[],
        ),
        Action::Sort => menus.orders(),
        _ => Ok(menus.of_row()),
    }
}

/// Each with the key that jumps to them, and the speed that the gift leaves them.
pub fn takers(scene: Scene, keymap: &Keymap, gift: &Drag, rolls: &[Roll]) -> Result<Menu> {
    let Scene { session, board, .. } = scene;
    let choice = |(pane, taker): (usize, &Carrier)| {
        let to = Target::Stow(taker.id);
        Some(Choice {
            key: board.jump_key(keymap, pane),
            label: taker.name.to_string(),
            note: Some(prospect(session, gift, to, taker.id)?),
            intent: Intent::submit(gift.request(to, IfFull::MoveWhatFits)).with_rolls(rolls.into()),
        })
    };
    let others = session.party().carriers().enumerate();
    let others = others.filter(|(_, taker)| taker.id != gift.source && !taker.fallen);
    let mut choices: Vec<_> = others.filter_map(choice).collect();
    if choices.is_empty() {
        refuse!(Impossible, "You cannot give that to anyone.");
    }
    if let [held] = &gift.held[..]
        && held.thing.qty > 1
    {
        let how_many = HowMany::to_give(session.party().item(held.thing.id)?.clone());
        choices.push(Choice::new('s', "Only some…", Intent::open(how_many)));
    }
    let row = Hit::Row(board.carrier(), board.row());
    Ok(Menu::new(
        format!("Give {} to", gift.label()),
        choices,
        Some(row),
    ))
}

fn only_looks(action: Action) -> bool {
    use Action::{
        Details, Everything, Export, Follow, Log, Overview, Recap, Sheet, Statement, Supplies, Try,
        Turn,
    };
    [
        Details, Follow, Sheet, Statement, Overview, Log, Recap, Supplies, Everything, Export, Try,
        Turn,
    ]
    .contains(&action)
}

struct Menus<'a> {
    scene: Scene<'a>,
    keymap: &'a Keymap,
    /// Whoever has the things, or else the cursor's.
    carrier: &'a Carrier,
    /// The marked rows, or else the cursor's. None on a name.
    things: Vec<&'a Item>,
}

impl Menus<'_> {
    fn beside_row(&self, title: impl Into<String>, choices: Vec<Choice>) -> Menu {
        let row = Hit::Row(self.scene.board.carrier(), self.scene.board.row());
        Menu::new(title, choices, Some(row))
    }

    fn choices(&self, entries: &[Entry], applies: impl Fn(Action) -> bool) -> Vec<Choice> {
        let is_offered = |&&Entry { action, .. }: &&Entry| {
            (self.scene.may_edit() || only_looks(action))
                && check_is_allowed(action, self.scene.session).is_ok()
                && applies(action)
        };
        let choice = |entry: &Entry| {
            let label = self.label(entry.action);
            let label = label.unwrap_or_else(|| entry.label.into());
            let choice = Choice::new(entry.letter, label, Intent::Press(entry.action));
            match manner_of(entry.action).filter(|_| !self.things.is_empty()) {
                Some(_) => Some(Choice {
                    note: Some(self.result_of(entry.action)?),
                    ..choice
                }),
                None => Some(choice),
            }
        };
        entries
            .iter()
            .filter(is_offered)
            .filter_map(choice)
            .collect()
    }

    fn of_party(&self) -> Menu {
        let is_trying = self.scene.session.trial_edits().is_some();
        let applies = |action| match action {
            Action::Discard => is_trying,
            Action::IdentifyAll => self.scene.session.keeps_secrets(),
            Action::Hide => self.carrier.is_stash(),
            _ => true,
        };
        let mut choices = self.choices(menus::OF_PARTY, applies);
        for submenu in menus::TOPICS {
            let title = submenu.topic.title();
            let choices_in = self.choices(submenu.entries, applies);
            let menu = match submenu.topic {
                Topic::Loot | Topic::Money | Topic::Packing => {
                    Menu::new(format!("{title}: {}", self.carrier.name), choices_in, None)
                }
                _ => Menu::new(title, choices_in, None),
            };
            if !menu.is_empty() {
                choices.push(Choice::leading_to(
                    submenu.letter,
                    title,
                    submenu.about,
                    menu,
                ));
            }
        }
        Menu::new("The party", choices, None)
    }

    fn of_row(&self) -> Menu {
        let (title, usual, rare) = match self.things[..] {
            [] => (
                self.carrier.name.to_string(),
                menus::OF_CARRIER,
                menus::MORE_OF_CARRIER,
            ),
            [item] => (item.label(), menus::OF_THING, menus::MORE_OF_THING),
            _ => (
                counted(self.things.len(), "row"),
                menus::OF_THING,
                menus::MORE_OF_THING,
            ),
        };
        let applies = |action| {
            let is_open_to_all = only_looks(action) || action == Action::Add;
            (is_open_to_all || self.scene.session.asker().may_take_from(self.carrier))
                && match self.things[..] {
                    [] => self.suits_carrier(action),
                    _ => self.things.iter().all(|item| self.suits(action, item)),
                }
        };
        let mut choices = self.choices(usual, applies);
        choices.sort_by_key(
            |choice| matches!(choice.intent, Intent::Press(action) if self.is_unlikely(action)),
        );
        let more = self.beside_row(&title, self.choices(rare, applies));
        choices.push(Choice::leading_to(MORE, "More", "", more));
        self.beside_row(title, choices)
    }

    /// What is likely for most things that it suits, but not for this one.
    fn is_unlikely(&self, action: Action) -> bool {
        self.things.first().is_some_and(|item| match action {
            Action::Activate => {
                Activation::of(self.scene.ledger(), item) == Some(Activation::EndAttunement)
            }
            Action::Wield => {
                !matches!(item.kind.role, Role::Weapon | Role::Shield | Role::Light)
                    && item.kind.magic.is_none()
            }
            _ => false,
        })
    }

    fn suits(&self, action: Action, item: &Item) -> bool {
        let party = self.scene.party();
        let is_alone = self.things.len() == 1;
        let spot = party.spot_of(item.id);
        match action {
            _ if let Some(manner) = manner_of(action) => is_alone && manner.suits(party, item),
            Action::PickUp => !self.scene.board.has_marks() && !item.state.dropped.is_empty(),
            Action::Activate => Activation::of(self.scene.ledger(), item)
                .is_some_and(|switch| switch != Activation::Attune || !self.carrier.is_stash()),
            Action::Use => Usage::of(self.scene.rules(), item).is_some(),
            Action::Reach => is_alone && is_out_of_reach(party, item.id),
            Action::Give => {
                party.carriers().len() > 1 + usize::from(self.carrier.id != CarrierId::GROUND)
            }
            Action::Drop => spot != Ok(Spot::GROUND),
            Action::Part => is_alone && item.qty > 1,
            Action::Sort => is_alone && item.contents.len() > 1,
            Action::Sell => item.kind.coin.is_none(),
            Action::Identify => self.scene.session.keeps_secrets() || item.kind.magic.is_some(),
            Action::Hide => self.carrier.is_stash(),
            Action::Edit | Action::Details | Action::Follow => is_alone,
            _ => true,
        }
    }

    fn suits_carrier(&self, action: Action) -> bool {
        let carrier = self.carrier;
        let party = self.scene.party();
        let has_loot = carrier.is_stash() && carrier.found_items().next().is_some();
        let has_coins = self.scene.loads.purse(carrier.id).is_some();
        match action {
            Action::Pack | Action::Deal => has_loot,
            Action::Split => has_loot && has_coins,
            Action::Sheet | Action::Details | Action::Buy => !carrier.is_stash(),
            Action::Pay | Action::Exchange => has_coins && carrier.id != CarrierId::GROUND,
            Action::DropPack => pack_of(self.scene.rules(), carrier).is_some(),
            Action::PickUp => PickUp(carrier.id).finds_anything(party),
            Action::Shed => {
                let burden = self.scene.ledger().standing(carrier).burden;
                burden.is_some_and(|burden| burden.floor.is_some())
            }
            Action::Sort => {
                let list = self.scene.board.list_to_sort(self.scene.ledger());
                list.is_ok_and(|list| party.list(list).len() > 1)
            }
            Action::Stow => carrier.kind == CarrierKind::Character && !carrier.carried.is_empty(),
            Action::Hide => carrier.is_stash(),
            Action::Raise | Action::Lower | Action::Delete => carrier.id != CarrierId::GROUND,
            _ => true,
        }
    }

    /// Where an entry's own label does not fit the case.
    fn label(&self, action: Action) -> Option<String> {
        let Scene { session, board, .. } = self.scene;
        let rules = self.scene.rules();
        let item = self.things.first();
        let label = match action {
            Action::Activate => Activation::of(self.scene.ledger(), item?)?.word(rules),
            Action::Use => Usage::of(rules, item?)?.word(),
            Action::Wield if !matches!(item?.kind.role, Role::Weapon | Role::Shield) => {
                "take in hand"
            }
            Action::Hide if board.hiding(session.party()).ok()?.hidden => "hide from the players",
            Action::Hide => "reveal",
            Action::Identify if item?.looks().is_some() => "identify",
            Action::Wear if item?.kind.role == Role::Shield => "sling on the back",
            Action::Identify if item?.kind.coin.is_none() => "make unidentified",
            Action::Flee if session.seat() == Seat::Player => "all of yours drop their packs",
            Action::Regroup if session.seat() == Seat::Player => "all of yours take theirs back",
            Action::Pin if item?.state.pinned => "unpin",
            Action::Try if session.trial_edits().is_some() => "keep what was tried",
            Action::Turn if session.is_veiled() => "show the GM's view",
            Action::Sheet if board.view() == View::Sheet => "close the sheet",
            Action::Overview if board.view() == View::Overview => "close the overview",
            Action::Edit if item.is_none() && self.carrier.id == CarrierId::GROUND => {
                "rename the party"
            }
            _ => return None,
        };
        Some(capitalised(label))
    }

    /// Where a move would put things, and any change of speed. None if it would do nothing.
    fn result_of(&self, action: Action) -> Option<Remark> {
        let Intent::Submit(Request::Edit(edit)) =
            intent_of(action, self.scene, self.keymap).ok()?
        else {
            return None;
        };
        let outcome = self.scene.session.preview(edit).ok()?;
        let event = outcome.done?.event;
        let id = self.things.first()?.id;
        let (mut words, mut displaced) = (Vec::new(), Vec::new());
        for part in event.parts() {
            let Event::Moved(moved) = part else { continue };
            let to = moved.to.first()?;
            match &to.part {
                _ if moved.from.as_ref() == Some(to) => return None,
                _ if moved.things.first()?.id != id => displaced.extend(moved.things.clone()),
                Part::Inside(bag) | Part::Outside(bag) => words.push(format!("in {}", bag.name)),
                Part::Place(_) | Part::Whole => {}
            }
        }
        if !displaced.is_empty() {
            words.push(format!("swap: {}", wording::things(&displaced)));
        }
        let going = going_after(&outcome.before, &outcome.after, self.carrier.id);
        Some(match going.filter(|going| going.tone != Tone::Faint) {
            Some(going) => going.tone.says([going.text, words.join(", ")].join(" ")),
            None => Tone::Faint.says(words.join(", ")),
        })
    }

    fn orders(&self) -> Result<Menu> {
        let party = self.scene.party();
        let spot = self.scene.board.list_to_sort(self.scene.ledger())?;
        let orders = [
            ('o', SortBy::Kind),
            ('n', SortBy::Name),
            ('w', SortBy::Weight),
            ('v', SortBy::Value),
        ];
        let choice = |(letter, by)| {
            let label = format!("By {}", wording::sort_order(by));
            Choice::new(letter, label, Intent::submit(Sort { spot, by }))
        };
        let title = format!("Sort {}", wording::location(&Location::of(party, spot)?));
        Ok(self.beside_row(title, orders.map(choice).into()))
    }
}
