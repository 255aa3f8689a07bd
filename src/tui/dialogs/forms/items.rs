//! The forms for making, editing and weighing an item.

use super::fields::Field;
use super::form::{Form, FormBuilder, options_of, or_none, shown};
use crate::actions::Target;
use crate::actions::adding::AddItems;
use crate::actions::editing::EditItem;
use crate::actions::item_patch::{ItemField, ItemPatch};
use crate::party::{Armour, Container, Item, Measure, Name, Role, Strength, Weight};
use crate::rules::Rules;
use crate::session::Session;
use crate::tui::dialogs::dialog::Intent;
use crate::wording::bond_words;

type ItemForm = FormBuilder<ItemPatch>;

impl ItemForm {
    fn item_text(&mut self, part: ItemField, label: &str, initial: &str, placeholder: &str) {
        let field = if part.is_amount() {
            Field::of_amount
        } else {
            Field::of_text
        };
        self.text(
            field(label, initial, placeholder),
            move |patch, text, ledger| patch.set(part, text, ledger.rules()),
        );
    }

    fn add_figures(&mut self, rules: &Rules, item: &Item) {
        let lot = item.kind.lot;
        let per = if lot > 1 {
            format!(" of {lot}")
        } else {
            String::new()
        };
        let measure = rules.measure();
        let in_unit = match measure {
            Measure::Pounds => format!("in {}, or like 2lb or 1kg", rules.unit()),
            _ => measure.examples().into(),
        };
        let figures = [
            (
                ItemField::Weight,
                Field::of_amount(
                    &format!("{}{per}", measure.title()),
                    &exact(rules, item.kind.weight),
                    &in_unit,
                ),
            ),
            (
                ItemField::Value,
                Field::of_amount(
                    &format!("Value{per}"),
                    &shown(item.kind.value),
                    "like 12gp or 3gp 5sp",
                ),
            ),
        ];
        for (part, field) in figures {
            self.text(field, move |patch, text, ledger| {
                patch.lot = Some(lot);
                patch.set(part, text, ledger.rules())
            });
        }
        self.item_text(
            ItemField::Like,
            "Encumbers like",
            "",
            "a catalogue entry, such as bottle",
        );
    }

    fn add_details(&mut self, rules: &Rules, item: &Item) {
        let kind = &item.kind;
        let holds = kind
            .container
            .as_ref()
            .and_then(|container| container.holds);
        self.add_figures(rules, item);
        self.item_text(
            ItemField::Holds,
            "Holds",
            &exact(rules, holds),
            &format!("a {} makes it a container", rules.measure().noun()),
        );
        self.item_text(ItemField::Note, "Note", &item.state.note, "");
        self.item_text(
            ItemField::Tags,
            "Tags",
            &item.tag_line(),
            "separated by commas",
        );
        self.choice("Role", options_of(), &kind.role, |patch, role| {
            patch.role = Some(role)
        });
        if rules.measure() == Measure::Pounds {
            self.item_text(
                ItemField::Bulk,
                "Bulk",
                &kind.bulk.to_string(),
                "2 or 3 if awkward",
            );
        }
        if rules.counts_by_size() {
            self.choice(
                "Made for",
                or_none("usual", options_of()),
                &kind.size,
                |patch, size| patch.size = Some(size),
            );
        }
        let hands = (0..=2_u8).map(|hands| (hands.to_string(), hands));
        self.choice("Hands", hands, &kind.hands, |patch, hands| {
            patch.hands = Some(hands)
        });
        self.toggle("Worn as a rule", kind.wear, |patch, on| {
            patch.wear = Some(on)
        });
        let is_armour = matches!(kind.role, Role::Armour | Role::Shield) || item.is_barding();
        if is_armour && rules.measure() != Measure::Slots {
            self.add_armour(rules, kind.armour);
        }
    }

    fn add_charges(&mut self, item: &Item) {
        self.item_text(
            ItemField::Charges,
            "Charges",
            &shown(item.state.charges),
            "like 7, or 3/7",
        );
    }

    fn add_burns(&mut self, item: &Item) {
        self.item_text(
            ItemField::Burns,
            "Burns for",
            &shown(item.state.burns),
            "like 20 min, if not the usual",
        );
    }

    /// What changes in play comes first, where a thing has it.
    fn add_state(&mut self, item: &Item) {
        if item.state.charges.is_some() {
            self.add_charges(item);
        }
        if item.state.burns.is_some() {
            self.add_burns(item);
        }
    }

    /// For a thing that exists, only what it could need.
    fn add_magic(&mut self, rules: &Rules, item: &Item) {
        let is_new = item.name.is_empty();
        let is_magic = item.kind.magic.is_some();
        self.toggle("Magic", is_magic, |patch, on| {
            patch.magic.is_magic = Some(on)
        });
        if rules.measure() != Measure::Slots || item.needs_attunement() {
            let label = format!("Needs {}", bond_words(rules).noun);
            self.toggle(&label, item.needs_attunement(), |patch, on| {
                patch.magic.attunement = Some(on)
            });
        }
        if item.state.charges.is_none() {
            self.add_charges(item);
        }
        if is_magic || is_new {
            self.item_text(
                ItemField::Recharge,
                "Back at dawn",
                &shown(item.recharge()),
                "dice like 1d6+1, or all",
            );
        }
        if item.state.burns.is_none() && (item.kind.role == Role::Light || is_new) {
            self.add_burns(item);
        }
    }

    fn add_armour(&mut self, rules: &Rules, armour: Option<Armour>) {
        let traits = rules.traits();
        let class = armour.map(|armour| armour.class);
        let armour = armour.unwrap_or_default();
        self.choice(
            "Armour class",
            or_none("none", options_of()),
            &class,
            |patch, class| patch.armour.class = Some(class),
        );
        if traits.armour_move {
            self.item_text(
                ItemField::ArmourMove,
                "Armour's move",
                &shown(armour.speed),
                "",
            );
        }
        if traits.armour_penalties {
            self.item_text(ItemField::MaxDex, "Max Dex", &shown(armour.max_dex), "");
            self.item_text(
                ItemField::Check,
                "Check penalty",
                &armour.check.to_string(),
                "",
            );
        }
        if traits.armour_strength {
            self.item_text(
                ItemField::NeedsStrength,
                "Needs Strength",
                &shown(
                    armour
                        .strength
                        .map(|score| rules.show_strength(Strength::plain(score))),
                ),
                "",
            );
        }
        if traits.armour_slows {
            let penalty = -i16::from(armour.slows);
            self.item_text(
                ItemField::SpeedPenalty,
                "Speed penalty",
                &penalty.to_string(),
                "",
            );
        }
    }

    fn add_container(&mut self, rules: &Rules, container: &Container) {
        if rules.measure() == Measure::Bulk {
            let ignores = exact(rules, container.ignores);
            self.item_text(
                ItemField::Ignores,
                "Ignores if worn",
                &ignores,
                "2 for a backpack",
            );
        }
        self.toggle("Weightless inside", container.is_magic(), |patch, on| {
            patch.container.weightless = Some(on)
        });
        self.toggle("Gear lashes on", container.outside, |patch, on| {
            patch.container.outside = Some(on)
        });
        self.toggle("Things hang on it", container.hung, |patch, on| {
            patch.container.hung = Some(on)
        });
        self.item_text(
            ItemField::Count,
            "Holds a count of",
            &shown(container.count),
            "as a quiver holds 20",
        );
        self.item_text(
            ItemField::Only,
            "Holds only",
            &shown(container.only.as_ref()),
            "a word, such as arrow",
        );
    }
}

/// A weight in full, so that a field that is only touched up never rounds it.
fn exact(rules: &Rules, weight: Option<Weight>) -> String {
    shown(weight.and_then(|weight| rules.weight_in_full(weight)))
}

pub fn new_item(session: &Session, to: Target) -> Form {
    let rules = session.ledger().rules();
    let one = ItemPatch {
        qty: Some(1),
        ..ItemPatch::default()
    };
    let mut form = FormBuilder::new("New item", one)
        .asking(Field::of_text("Name", "", ""), |patch, name, ledger| {
            patch.set(ItemField::Name, name, ledger.rules())
        });
    form.item_text(ItemField::Qty, "Quantity", "1", "");
    let blank = Item::new(Name::default());
    form.add_details(rules, &blank);
    form.add_container(rules, &Container::default());
    form.add_magic(rules, &blank);
    if session.keeps_secrets() {
        form.add_secrets(&blank);
        if session
            .party()
            .root(to.spot())
            .is_ok_and(|(carrier, _)| carrier.is_stash())
        {
            form.toggle("Hidden", false, |patch, on| patch.secrets.hidden = Some(on));
        }
    }
    form.finish(move |mut patch, session| {
        let ledger = session.ledger();
        let add = AddItems::of_name(ledger, to, patch.name.take().unwrap_or_default())?;
        Ok(Intent::submit(add.patched(&patch, ledger.rules())?))
    })
}

pub fn edit_item(session: &Session, item: &Item) -> Form {
    let rules = session.ledger().rules();
    let id = item.id;
    // What it is cannot be changed.
    let is_fixed = item.kind.coin.is_some() || item.looks().is_some() && session.is_veiled();
    let mut form = FormBuilder::new(format!("Edit {}", item.name), ItemPatch::default());
    if !is_fixed {
        form.item_text(ItemField::Name, "Name", &item.name, "");
    }
    form.item_text(ItemField::Qty, "Quantity", &item.qty.to_string(), "");
    if is_fixed {
        form.item_text(ItemField::Note, "Note", &item.state.note, "");
    } else {
        form.add_state(item);
        form.add_details(rules, item);
    }
    if !is_fixed {
        if let Some(container) = &item.kind.container {
            form.add_container(rules, container);
        }
        form.add_magic(rules, item);
    }
    if session.keeps_secrets() {
        form.add_secrets(item);
    }
    form.submitting(move |patch| EditItem { id, patch })
}

/// `more` is how many other weights are still unknown.
pub fn weigh(rules: &Rules, item: &Item, more: usize) -> Form {
    let id = item.id;
    let more = if more > 0 {
        format!(" ({more} more)")
    } else {
        String::new()
    };
    let name = item.name.to_lowercase();
    let title = match rules.measure() {
        Measure::Pounds => format!("What does one {name} weigh?{more}"),
        Measure::Bulk => format!("What Bulk is one {name}?{more}"),
        Measure::Slots => format!("How many slots is one {name}?{more}"),
    };
    let mut form = FormBuilder::new(title, ItemPatch::default());
    form.add_figures(rules, item);
    form.finish(move |patch, _| Ok(Intent::Weigh(id, EditItem { id, patch }.into())))
}
