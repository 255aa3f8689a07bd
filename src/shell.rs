//! The command line: opens the screen, or runs one command and prints its reply.

use crate::commands::{Command, Reply};
use crate::events::{EntryKind, Event, Notice};
use crate::party::{Name, Result, text};
use crate::session::{Login, Session};
use crate::store::library::{self, Library};
use crate::tui::{self, Config, Tui};
use crate::wording::{self, Edge};
use crate::{platform, refusal, refuse};
use clap::{Args, CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const PARTY_VARIABLE: &str = "DRUDGE_PARTY";

/// Keeps a tabletop party's gear and loot, and shows what it does to everyone's speed.
///
/// With no command, opens the screen. Start with `drudge demo`.
#[derive(Parser)]
#[command(name = "drudge", version, max_term_width = 100)]
pub struct Cli {
    /// The party to open on the screen: a file, or a name in your data folder
    #[arg(value_name = "PARTY")]
    open: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<TopCommand>,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Options for any command")]
struct Options {
    /// The party: a file, or a name in your data folder [default: $DRUDGE_PARTY]
    #[arg(short, long, global = true)]
    party: Option<PathBuf>,
    /// Who is editing [default: your login name]
    #[arg(long = "as", value_name = "NAME", global = true)]
    author: Option<String>,
    /// Look, and change nothing
    #[arg(long, global = true)]
    read_only: bool,
    /// Allow this one party and name, no other file, and no suspend
    #[arg(long, global = true)]
    restricted: bool,
    /// Fix the dice, so that the same command rolls the same
    #[arg(long, value_name = "N", global = true)]
    seed: Option<u64>,
    /// Use only ASCII characters
    #[arg(long, global = true)]
    ascii: bool,
    /// Leave the mouse to the terminal, for selecting text
    #[arg(long, global = true)]
    no_mouse: bool,
}

#[derive(Subcommand)]
enum TopCommand {
    /// Open a copy of a built-in example
    Demo {
        /// dimwall-and-drudge (the default), after-the-hoard, salt-road, lantern-company, toll-bridge or last-torch
        example: Option<String>,
    },
    /// Make an empty party
    New {
        /// A file, or a bare name to keep it in your data folder
        file: PathBuf,
        /// One of `drudge rules list`
        #[arg(long, value_name = "ID")]
        rules: String,
        /// The party's name [default: the file's]
        #[arg(long)]
        name: Option<String>,
    },
    #[command(flatten)]
    Party(Box<Command>),
    /// Print a script that completes commands in your shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

pub fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => return usage(&error),
    };
    platform::survive_size_limits();
    match cli
        .run(&arguments)
        .and_then(|reply| cli.options.print(reply))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            cli.options.warn(&wording::error(&why, Edge::Command));
            ExitCode::FAILURE
        }
    }
}

/// Prints help, or a mistake in the arguments, which quotes them and so is cleaned.
fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        _ = error.print();
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stderr(), "{}", text::clean_lines(&error.to_string()));
    ExitCode::from(2)
}

impl Options {
    fn for_people(&self, text: &str) -> String {
        let text = text::clean_lines(&format!("{text}\n"));
        if self.ascii || (io::stdout().is_terminal() && !platform::locale_is_utf8()) {
            return deunicode::deunicode(&text.replace('→', "->"));
        }
        text
    }

    fn warn(&self, warning: &str) {
        _ = writeln!(io::stderr(), "drudge: {}", self.for_people(warning));
    }

    fn print(&self, reply: Reply) -> Result<()> {
        let text = match reply {
            Reply::Data { text, warning } => {
                if let Some(warning) = warning {
                    self.warn(&warning);
                }
                text
            }
            reply => self.for_people(&reply.text()),
        };
        match io::stdout()
            .write_all(text.as_bytes())
            .and_then(|()| io::stdout().flush())
        {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                refuse!(File, "Cannot print the reply: {error}.")
            }
            _ => Ok(()),
        }
    }

    fn login(&self) -> Result<Login> {
        let name = self.author.clone().or_else(|| whoami::username().ok());
        let author: Name = name.as_deref().unwrap_or("someone").parse()?;
        if author.is_empty() {
            refuse!(Invalid, "--as needs a name.");
        }
        Ok(Login {
            author,
            read_only: self.read_only,
            restricted: self.restricted,
        })
    }

    fn open(&self, path: &Path) -> Result<Session> {
        let mut session = Session::open(path, self.login()?)?;
        if let Some(seed) = self.seed {
            session.set_seed(seed);
        }
        Ok(session)
    }

    fn run(&self, command: &Command, path: &Path) -> Result<Reply> {
        let mut session = match command {
            Command::Backup(_) => Session::open_for_backups(path, self.login()?)?,
            _ => self.open(path)?,
        };
        let reply = command.run(&mut session);
        for entry in session.take_news() {
            let notice = match (entry.kind, entry.event) {
                (EntryKind::Edit, Event::EditedByHand(edit)) if edit.was_stale() => {
                    Notice::StaleSave(edit)
                }
                (EntryKind::Edit, Event::CopiedBack { edits: edits @ 1.. }) => {
                    Notice::CopiedBack(edits)
                }
                _ => continue,
            };
            self.warn(&wording::notice(&notice, session.ledger().rules()));
        }
        reply
    }

    fn config(&self) -> Result<Config> {
        let config = Config::of_user()?;
        Ok(Config {
            ascii: config.ascii || self.ascii || !platform::locale_is_utf8(),
            mouse: config.mouse && !self.no_mouse,
            ..config
        })
    }

    fn play(&self, path: Option<&Path>) -> Result<Reply> {
        let mut tui = match path {
            Some(path) => {
                let session = self.open(path)?;
                if !self.restricted
                    && let Ok(library) = Library::of_user()
                {
                    library.note_opened(session.path());
                }
                Tui::of_party(session, self.config()?)
            }
            None => Tui::at_start(Library::of_user()?, self.login()?, self.config()?),
        };
        tui::run(&mut tui).map_err(|error| refusal!(File, "Cannot open the screen: {error}."))?;
        // Freeing a large party row by row would only delay the exit.
        std::mem::forget(tui);
        Ok(Reply::data(""))
    }
}

fn locate(party: &Path) -> PathBuf {
    Library::of_user().map_or_else(|_| party.into(), |library| library.path_of(party))
}

impl Cli {
    /// A restricted key's forced command may be followed by the player's own words, which must
    /// not name a second party or author.
    fn check_restricted(&self, arguments: &[OsString], named: &[PathBuf]) -> Result<()> {
        let flags = || {
            arguments
                .iter()
                .map(|word| word.to_string_lossy())
                .take_while(|word| word != "--")
        };
        let times = |long: &str, short: &str| {
            flags()
                .filter(|word| word.split('=').next() == Some(long) || word.starts_with(short))
                .count()
        };
        let is_host_command = matches!(
            self.command,
            Some(TopCommand::Demo { .. } | TopCommand::New { .. })
        );
        if is_host_command
            || named.is_empty()
            || named.iter().any(|party| *party != named[0])
            || times("--party", "-p") > 1
            || times("--as", "--as=") > 1
        {
            refuse!(
                Forbidden,
                "A restricted login has one party and one name, and makes no other."
            );
        }
        Ok(())
    }

    fn run(&self, arguments: &[OsString]) -> Result<Reply> {
        let options = &self.options;
        let from_environment = std::env::var_os(PARTY_VARIABLE)
            .filter(|party| !party.is_empty())
            .map(PathBuf::from);
        let named: Vec<_> = self
            .open
            .iter()
            .chain(&options.party)
            .chain(&from_environment)
            .map(|party| locate(party))
            .collect();
        if options.restricted {
            self.check_restricted(arguments, &named)?;
        }
        let party = named.first().map(PathBuf::as_path);
        match &self.command {
            None => options.play(party),
            Some(TopCommand::Demo { example }) => {
                options.play(Some(&Library::of_user()?.copy_example(example.as_deref())?))
            }
            Some(TopCommand::New { file, rules, name }) => new_party(file, rules, name.as_deref()),
            Some(TopCommand::Party(command)) => match (command.run_alone(), party) {
                (Some(reply), _) => reply,
                (None, Some(path)) => options.run(command, path),
                (None, None) => refuse!(
                    Invalid,
                    "Name the party with -p PARTY, or set {PARTY_VARIABLE}."
                ),
            },
            Some(TopCommand::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "drudge", &mut script);
                Ok(Reply::data(String::from_utf8_lossy(&script)))
            }
            Some(TopCommand::Man) => manual()
                .map(Reply::data)
                .map_err(|error| refusal!(File, "Cannot make the manual: {error}.")),
        }
    }
}

fn new_party(file: &Path, rules: &str, name: Option<&str>) -> Result<Reply> {
    let path = locate(file);
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let party = library::empty_party(name.unwrap_or(&stem).parse()?, rules)?;
    library::create(&path, party.party())?;
    let typed = file.to_string_lossy();
    let quoted = shlex::try_quote(&typed).unwrap_or_default();
    Ok(Reply::Message(format!(
        "Made {}. Open it with: drudge {quoted}",
        path.display()
    )))
}

/// Every command that does something, with its full name.
pub fn leaf_commands() -> Vec<(String, clap::Command)> {
    fn walk(prefix: &str, command: &clap::Command, leaves: &mut Vec<(String, clap::Command)>) {
        for sub in command.get_subcommands() {
            let name = format!("{prefix} {}", sub.get_name());
            if sub.has_subcommands() {
                walk(&name, sub, leaves)
            } else {
                leaves.push((
                    name.clone(),
                    sub.clone().bin_name(name).disable_help_flag(true),
                ))
            }
        }
    }
    let mut leaves = Vec::new();
    walk("drudge", &Cli::command(), &mut leaves);
    leaves
}

/// One page, with every command's flags on it.
fn manual() -> io::Result<String> {
    let mut page = Vec::new();
    let top = clap_mangen::Man::new(Cli::command());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    top.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for (name, mut command) in leaf_commands() {
        writeln!(page, ".SS \"{name}\"\n.nf")?;
        let help = command.render_help().to_string();
        help.lines().try_for_each(|line| {
            writeln!(page, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))
        })?;
        writeln!(page, ".fi")?;
    }
    writeln!(
        page,
        ".SH \"EXIT STATUS\"\n0 if done, 1 if refused, 2 for wrong usage."
    )?;
    Ok(String::from_utf8_lossy(&page).into())
}
