//! The command line: opens the screen, or runs one command and prints its reply.

use crate::commands::{Command, Reply, Session};
use crate::party::{Name, Result};
use crate::store::Store;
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
        /// dimwall-and-drudge (the default), after-the-hoard, salt-road or lantern-company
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
    let ascii = cli.options.ascii || (io::stdout().is_terminal() && !platform::locale_is_utf8());
    let for_people = |text: String| {
        if ascii {
            deunicode::deunicode(&text.replace('→', "->"))
        } else {
            text
        }
    };
    let printed = cli.run(&arguments).and_then(|reply| {
        let text = match reply {
            Reply::Data(text) => text,
            reply => for_people(crate::party::text::clean_lines(&(reply.text() + "\n"))),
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
    });
    printed.map_or_else(
        |why| {
            _ = writeln!(
                io::stderr(),
                "drudge: {}",
                for_people(wording::error(&why, Edge::Command))
            );
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Prints help, or a mistake in the arguments, which quotes them and so is cleaned.
fn usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() {
        _ = error.print();
        return ExitCode::SUCCESS;
    }
    _ = writeln!(
        io::stderr(),
        "{}",
        crate::party::text::clean_lines(&error.to_string())
    );
    ExitCode::from(2)
}

impl Options {
    fn session(&self, path: &Path) -> Result<Session> {
        let author: Name = self
            .author
            .clone()
            .or_else(|| whoami::username().ok())
            .unwrap_or_else(|| "someone".into())
            .parse()?;
        if author.is_empty() {
            refuse!(Invalid, "--as needs a name.");
        }
        let mut session = Session::new(Store::open(path)?, author);
        (session.read_only, session.restricted) = (self.read_only, self.restricted);
        Ok(session)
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
                let session = self.session(path)?;
                Library::of_user()
                    .iter()
                    .filter(|_| !self.restricted)
                    .for_each(|library| library.note_opened(session.store.path()));
                Tui::of_party(session, self.config()?)
            }
            None => {
                let options = self.clone();
                Tui::at_start(
                    Library::of_user()?,
                    Box::new(move |path| options.session(path)),
                    self.config()?,
                )
            }
        };
        tui::run(&mut tui).map_err(|error| refusal!(File, "Cannot open the screen: {error}."))?;
        // Freeing a large party row by row would only delay the exit.
        std::mem::forget(tui);
        Ok(Reply::Data(String::new()))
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
        match &self.command {
            None => options.play(named.first().map(PathBuf::as_path)),
            Some(TopCommand::Demo { example }) => {
                options.play(Some(&Library::of_user()?.copy_example(example.as_deref())?))
            }
            Some(TopCommand::New { file, rules, name }) => {
                let (path, stem) = (
                    locate(file),
                    file.file_stem().unwrap_or_default().to_string_lossy(),
                );
                library::create(
                    &path,
                    library::empty_party(name.as_deref().unwrap_or(&stem).parse()?, rules)?.party(),
                )?;
                let typed = file.to_string_lossy();
                Ok(Reply::Text(format!(
                    "Made {}. Open it with: drudge {}\n",
                    path.display(),
                    shlex::try_quote(&typed).unwrap_or_default()
                )))
            }
            Some(TopCommand::Party(command)) => command.run_alone().unwrap_or_else(|| {
                let path = named.first().ok_or_else(|| {
                    refusal!(
                        Invalid,
                        "Name the party with -p PARTY, or set {PARTY_VARIABLE}."
                    )
                })?;
                match (options.session(path), &**command) {
                    (Ok(mut session), _) => command.run(&mut session),
                    (Err(_), Command::Backup(backup))
                        if !options.read_only
                            && !options.restricted
                            && Store::open(path).is_err() =>
                    {
                        backup.rescue(&std::fs::canonicalize(path).unwrap_or(path.clone()))
                    }
                    (Err(why), _) => Err(why),
                }
            }),
            Some(TopCommand::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "drudge", &mut script);
                Ok(Reply::Data(String::from_utf8_lossy(&script).into()))
            }
            Some(TopCommand::Man) => manual()
                .map(Reply::Data)
                .map_err(|error| refusal!(File, "Cannot make the manual: {error}.")),
        }
    }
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
    let (mut page, top) = (Vec::new(), clap_mangen::Man::new(Cli::command()));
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
