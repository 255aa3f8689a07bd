//! The runes on a weapon or armour, which neither tool puts into its price.

use crate::party::{Item, Name, Note, Role};
use crate::rules::{Rules, names};

#[derive(Default)]
pub struct Runes {
    pub potency: u8,
    /// Of the striking or resilient rune: 1 is the plain one, 2 greater and 3 major.
    pub grade: u8,
    /// Property runes and precious materials, which the catalogue has no price for.
    pub others: Vec<String>,
}

impl Runes {
    /// "greaterStriking".
    pub fn grade_called(name: &str) -> u8 {
        match name.to_lowercase() {
            name if name.is_empty() => 0,
            name if name.starts_with("major") => 3,
            name if name.starts_with("greater") => 2,
            _ => 1,
        }
    }

    /// "+1 greater striking".
    fn words(&self, is_armour: bool) -> String {
        let rune = if is_armour { "resilient" } else { "striking" };
        let potency = (self.potency > 0).then(|| format!("+{}", self.potency));
        let grade = match self.grade {
            0 => None,
            1 => Some(rune.into()),
            2 => Some(format!("greater {rune}")),
            _ => Some(format!("major {rune}")),
        };
        let words: Vec<_> = potency.into_iter().chain(grade).collect();
        words.join(" ")
    }

    /// Gives a plain thing their name, magic and price.
    pub fn etch(&self, item: &mut Item, rules: &Rules) {
        let is_armour = item.kind.role == Role::Armour;
        let words = self.words(is_armour);
        if !words.is_empty() {
            let plain = if is_armour {
                "leather armour"
            } else {
                "dagger"
            };
            let listed = rules.catalogue().figures_of(&format!("{words} {plain}"));
            item.kind.value = listed.and_then(|listed| listed.kind.value);
            item.kind.magic.get_or_insert_default().attunement |= is_armour;
            if !item.name.contains('+') && !names::has(&item.name, &words) {
                item.name = Name::cut(&format!("{words} {}", item.name));
            }
        }
        if !self.others.is_empty() {
            item.kind.value = None;
            item.state.note = Note::cut(&self.others.join(", "));
        }
    }
}
