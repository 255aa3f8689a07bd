//! Where parties live: the user's data folder, the recent ones, and the built-in examples.

use super::{backups, files, save};
use crate::party::text::{excerpt, list};
use crate::party::{Name, Party, Result, Settings};
use crate::rules::{Ledger, Rules};
use crate::{refusal, refuse};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Example {
    pub id: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

macro_rules! examples {
    ($($id:literal: $about:literal),+ $(,)?) => {
        &[$(Example { id: $id, about: $about, text: include_str!(concat!("../../saves/", $id, ".ron")) }),+]
    };
}

pub const EXAMPLES: &[Example] = examples! {
    "dimwall-and-drudge": "AD&D 1e: two adventurers and 800 gp to carry out",
    "after-the-hoard": "AD&D 1e: the same two, laden, about to meet the troll",
    "salt-road": "d20 variant: four travellers and a mule",
    "lantern-company": "5e variant: four delvers and a bag of holding",
    "toll-bridge": "Pathfinder 2e: four adventurers, a horse and loot",
    "last-torch": "Shadowdark: four crawlers, few slots and a full crypt",
};

const RECENT: usize = 20;

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

pub fn user_folders() -> Result<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "drudge").ok_or_else(|| {
        refusal!(
            File,
            "You have no home folder. Set HOME, or name the party's file."
        )
    })
}

impl Library {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn of_user() -> Result<Self> {
        Ok(Self::at(user_folders()?.data_dir().into()))
    }

    /// A bare name that is not a file here means a party in the data folder.
    pub fn path_of(&self, party: &Path) -> PathBuf {
        let is_bare = party.components().count() == 1 && !party.is_file();
        match party.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("ron") => Some(self.folder.join(party))
                .filter(|kept| is_bare && kept.exists())
                .unwrap_or(party.into()),
            _ if is_bare => self.folder.join(party).with_added_extension("ron"),
            _ => party.into(),
        }
    }

    /// Where a party of this title would be kept.
    pub fn path_for_title(&self, title: &str) -> PathBuf {
        let words: Vec<_> = title
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
        self.unused(if stem.is_empty() { "party" } else { &stem }, |_| false)
    }

    fn unused(&self, stem: &str, reusable: impl Fn(&Path) -> bool) -> PathBuf {
        let numbered = (2..).map(|n| format!("{stem}-{n}.ron"));
        let mut paths = [format!("{stem}.ron")]
            .into_iter()
            .chain(numbered)
            .map(|name| self.folder.join(name));
        paths
            .find(|path| !path.exists() || reusable(path))
            .unwrap_or_default()
    }

    /// A fresh copy of an example. A copy that has been played is never overwritten.
    pub fn copy_example(&self, id: Option<&str>) -> Result<PathBuf> {
        let wanted = id.unwrap_or_default().to_lowercase();
        let Some(example) = EXAMPLES
            .iter()
            .find(|example| example.id.contains(wanted.trim_end_matches(".ron")))
        else {
            refuse!(
                NotFound,
                "There is no example \"{}\". There are {}.",
                excerpt(&wanted),
                list(EXAMPLES.iter().map(|e| e.id))
            );
        };
        let untouched =
            |path: &Path| fs::read(path).is_ok_and(|bytes| bytes == example.text.as_bytes());
        let path = self.unused(example.id, untouched);
        if !path.exists() {
            create_from(&path, example.text)?;
        }
        Ok(path)
    }

    fn opened(&self) -> Vec<PathBuf> {
        fs::read_to_string(self.folder.join("recent.txt"))
            .unwrap_or_default()
            .lines()
            .map(PathBuf::from)
            .collect()
    }

    /// Remembers a party that is kept elsewhere. Failing to is no reason not to play.
    pub fn note_opened(&self, path: &Path) {
        let mut opened = self.opened();
        if !opened.iter().any(|known| known == path) && !path.starts_with(&self.folder) {
            opened.insert(0, path.into());
            let lines: String = opened
                .iter()
                .take(RECENT)
                .map(|path| format!("{}\n", path.display()))
                .collect();
            _ = fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(self.folder.join("recent.txt"), lines));
        }
    }

    /// The parties in the data folder and those opened from elsewhere, last changed first.
    pub fn recent(&self) -> Vec<(PathBuf, std::time::SystemTime)> {
        let kept = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let kept = kept.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
        let mut recent: Vec<_> = kept
            .chain(self.opened())
            .filter_map(|path| Some((path.clone(), fs::metadata(path).ok()?.modified().ok()?)))
            .collect();
        recent.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        recent.dedup();
        recent
    }
}

pub fn empty_party(name: Name, rules: &str) -> Result<Ledger> {
    let settings = Settings {
        name,
        rules: Rules::builtin(rules)?.id().parse()?,
        ..Settings::default()
    };
    Ledger::new(Party::assemble(settings, Vec::new(), 1).map_err(|fault| fault.why)?)
}

pub fn create(path: &Path, party: &Party) -> Result<()> {
    create_from(path, &save::text_of(party)?)
}

fn create_from(path: &Path, text: &str) -> Result<()> {
    files::create(path, text.as_bytes())?;
    backups::begin(path, text).map_err(files::io_refusal("back up", path))
}
