//! The generated references and pictures match the program, and the manual's examples run.
//! With `DRUDGE_BLESS=1`, they are written afresh instead.
#![cfg(unix)]

use crate::support::{Game, Pty};
use clap::Arg;
use clap::builder::PossibleValue;
use drudge::store::library::EXAMPLES;
use drudge::tui::Config;
use drudge::tui::keys::menus::{self, Entry};
use drudge::tui::keys::{BINDINGS, Binding, Key};
use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

fn read(file: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap_or_default()
}

fn keep_current(file: &str, current: &str) {
    if std::env::var_os("DRUDGE_BLESS").is_some() {
        return std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), current).unwrap();
    }
    let kept = read(file);
    let difference = kept
        .lines()
        .zip(current.lines())
        .find(|(kept, current)| kept != current);
    assert!(
        kept == current,
        "{file} is out of date at {difference:#?}. Run: DRUDGE_BLESS=1 cargo test docs"
    );
}

/// Replaces all that follows a page's marker.
fn keep_generated(file: &str, generated: &str) {
    const MARKER: &str = "<!-- Generated below by: DRUDGE_BLESS=1 cargo test docs -->\n";
    keep_current(
        file,
        &format!(
            "{}{MARKER}\n{generated}",
            read(file).split_once(MARKER).unwrap().0
        ),
    );
}

#[test]
fn the_key_reference_is_current() {
    let keymap = Config::read("").unwrap().keymap;
    let row = |binding: &Binding| {
        let code = |keys: &String| format!("`{keys}`");
        let keys: Vec<_> = keymap
            .keys(binding.action)
            .iter()
            .map(Key::to_string)
            .collect();
        let keys: Vec<_> = keys.iter().map(code).collect();
        let route = keymap.route(binding.action).as_ref().map(code);
        format!(
            "| {} | {} | {} | `{}` |\n",
            binding.help,
            route.unwrap_or_default(),
            keys.join(" "),
            binding.name
        )
    };
    let table = |group: &[Binding]| {
        let rows: String = group.iter().map(row).collect();
        let title = group[0].topic.title();
        format!("| {title} | By menu | Keys | In the config |\n|---|---|---|---|\n{rows}")
    };
    let tables: Vec<_> = BINDINGS
        .chunk_by(|a, b| a.topic == b.topic)
        .map(table)
        .collect();
    keep_generated("docs/keys.md", &tables.join("\n"));
}

fn meaning(argument: &Arg) -> String {
    let mut meaning = argument.get_help().unwrap().to_string();
    let values = argument.get_possible_values();
    if !argument.is_hide_possible_values_set() && !values.is_empty() {
        let names: Vec<_> = values.iter().map(PossibleValue::get_name).collect();
        write!(meaning, " [one of: {}]", names.join(", ")).unwrap();
    }
    if argument.get_action().takes_values() {
        for default in argument.get_default_values() {
            write!(meaning, " [default: {}]", default.display()).unwrap();
        }
    }
    for alias in argument.get_visible_aliases().unwrap_or_default() {
        write!(meaning, " [alias: --{alias}]").unwrap();
    }
    meaning
}

/// So few options in common are quicker to read again than to look up.
const MOST_REPEATED: usize = 3;

#[test]
fn the_command_reference_is_current() {
    let mut table = String::from("| Command | Does |\n|---|---|\n");
    let mut add_row = |cells: [&str; 2]| {
        let [what, does] = cells.map(|cell| cell.replace('|', r"\|"));
        writeln!(table, "| {what} | {does} |").unwrap();
    };
    let mut first_to_explain = HashMap::new();
    for (name, mut command) in drudge::shell::leaf_commands() {
        command.build();
        let name = name.trim_start_matches("drudge ");
        let usage = command.render_usage().to_string().replace(" [OPTIONS]", "");
        let usage = usage.trim_start_matches("Usage: drudge ");
        let about = command.get_about().unwrap();
        add_row([&format!("**`{usage}`**"), &format!("**{about}**")]);

        let mut rows = Vec::new();
        for argument in command.get_arguments().filter(|it| !it.is_hide_set()) {
            let row = [format!("`{argument}`"), meaning(argument)];
            let first = first_to_explain
                .entry(row.clone())
                .or_insert(name.to_owned());
            if first == name || !argument.is_positional() {
                rows.push((first.clone(), row));
            }
        }
        for run in rows.chunk_by(|a, b| a.0 == b.0) {
            match run {
                [(first, [from, _]), .., (_, [to, _])]
                    if first != name && run.len() > MOST_REPEATED =>
                {
                    add_row([&format!("{from} to {to}"), &format!("As for `{first}`")]);
                }
                _ => run
                    .iter()
                    .for_each(|(_, [what, does])| add_row([what, does])),
            }
        }
    }
    keep_generated("docs/commands.md", &table);
}

/// Runs each `$` line of a page's `console` blocks, in a folder with the example saves. A block
/// whose fence names a file, as in "```csv loot.csv", is written there first.
fn with_fresh_output(page: &str) -> String {
    let (game, mut fresh, mut lines) = (Game::new("5e"), String::new(), page.lines());
    EXAMPLES
        .iter()
        .for_each(|example| _ = game.file(&format!("{}.ron", example.id), example.text));
    let programs = Path::new(env!("CARGO_BIN_EXE_drudge")).parent().unwrap();
    let [days, times] = [r"\d{4}-\d\d-\d\d", r"(-\d\d) \d\d:\d\d"]
        .map(|moment| regex_lite::Regex::new(moment).unwrap());
    let mut exports = String::new();
    while let Some(line) = lines.next() {
        writeln!(fresh, "{line}").unwrap();
        let Some(info) = line.strip_prefix("```") else {
            continue;
        };
        let block: Vec<_> = lines.by_ref().take_while(|line| *line != "```").collect();
        match info.split_once(' ') {
            Some((_, "config.ron")) => _ = Config::read(&block.join("\n")).unwrap(),
            Some((_, file)) => _ = game.file(file, block.join("\n") + "\n"),
            None => {}
        }
        for line in block
            .iter()
            .filter(|line| info != "console" || line.starts_with("$ "))
        {
            writeln!(fresh, "{line}").unwrap();
            let Some(command) = line.strip_prefix("$ ").filter(|_| info == "console") else {
                continue;
            };
            exports.extend(
                command
                    .starts_with("export ")
                    .then(|| format!("{command}\n")),
            );
            let script = format!(
                "PATH={}:$PATH; drudge() {{ [ \"$1\" = --as ] || set -- --as gm \"$@\"; command drudge \"$@\"; }}\n{exports}{command}",
                programs.display()
            );
            let output = std::process::Command::new("sh")
                .args(["-c", &script])
                .current_dir(game.folder.path())
                .envs(game.environment())
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{command}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            let printed = String::from_utf8(output.stdout).unwrap();
            fresh += &times.replace_all(&days.replace_all(&printed, "2027-01-08"), "$1 19:30");
        }
        fresh += "```\n";
    }
    fresh
}

fn pages() -> Vec<String> {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let paths = files.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let pages = paths.filter(|path| path.ends_with(".md"));
    pages.chain(["README.md".into()]).collect()
}

#[test]
fn every_example_in_the_manual_gives_the_output_shown() {
    for page in pages() {
        keep_current(&page, &with_fresh_output(&read(&page)));
    }
}

#[test]
fn every_way_through_the_menus_that_the_manual_gives_leads_somewhere() {
    let mut ways = HashSet::new();
    let mut add = |start: &str, entries: &[Entry]| {
        ways.insert(format!("`{start}`"));
        ways.extend(
            entries
                .iter()
                .map(|entry| format!("`{start} {}`", entry.letter)),
        );
    };
    add(".", menus::OF_THING);
    add(".", menus::OF_CARRIER);
    add(&format!(". {}", menus::MORE), menus::MORE_OF_THING);
    add(&format!(". {}", menus::MORE), menus::MORE_OF_CARRIER);
    add(",", menus::OF_PARTY);
    for topic in menus::TOPICS {
        add(&format!(", {}", topic.letter), topic.entries);
    }
    let way = regex_lite::Regex::new(r"`[.,]( \w)+`").unwrap();
    for page in pages() {
        for given in way.find_iter(&read(&page)).map(|found| found.as_str()) {
            assert!(ways.contains(given), "{page} gives {given}");
        }
    }
}

fn svg(screen: &vt100::Screen) -> String {
    const PALETTE: [&str; 9] = [
        "#1d2026", "#f07178", "#8fc46b", "#e0b85c", "#6ea8f0", "#c58ae0", "#56c2cc", "#d5d9e0",
        "#646c7a",
    ];
    let (rows, columns) = (screen.size().0.get(), screen.size().1.get());
    let (width, height) = (columns * 9 + 24, rows * 18 + 24);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">"#
    );
    writeln!(
        svg,
        "\n<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{}\"/>",
        PALETTE[0]
    )
    .unwrap();
    for row in 0..rows {
        let cells: Vec<_> = (0..columns)
            .map(|column| (column * 9 + 12, screen.cell(row, column).unwrap()))
            .collect();
        let style = |cell: &vt100::Cell| (cell.fgcolor(), cell.bold(), cell.dim(), cell.inverse());
        for run in cells.chunk_by(|a, b| style(a.1) == style(b.1)) {
            let ((colour, bold, dim, inverse), y) = (style(run[0].1), row * 18 + 12);
            let colour = if let vt100::Color::Idx(index) = colour {
                PALETTE[usize::from(index)]
            } else {
                PALETTE[7]
            };
            if inverse {
                writeln!(
                    svg,
                    r#"<rect x="{}" y="{y}" width="{}" height="18" fill="{colour}"/>"#,
                    run[0].0,
                    run.len() * 9
                )
                .unwrap();
            }
            let (xs, text): (Vec<_>, String) = run
                .iter()
                .filter(|(_, cell)| !cell.contents().trim().is_empty())
                .map(|(x, cell)| (x.to_string(), cell.contents()))
                .unzip();
            let extras = [(bold, r#" font-weight="bold""#), (dim, r#" opacity=".6""#)]
                .map(|(on, extra)| if on { extra } else { "" })
                .concat();
            let (fill, text) = (
                if inverse { PALETTE[0] } else { colour },
                text.replace('&', "&amp;").replace('<', "&lt;"),
            );
            if !text.is_empty() {
                writeln!(
                    svg,
                    r#"<text x="{}" y="{}" fill="{fill}"{extras}>{text}</text>"#,
                    xs.join(" "),
                    y + 14
                )
                .unwrap();
            }
        }
    }
    svg + "</svg>\n"
}

#[test]
fn the_pictures_are_of_the_real_screen() {
    let game = Game::new("5e");
    let mut drag = Pty::open(&game, "demo");
    drag.wait_for("Staff")
        .send("/rope drudge\r")
        .wait_for("Within reach")
        .send(" ")
        .wait_for("Holding");
    drag.send("1B").wait_for("to Dimwall's backpack");
    keep_current("assets/drag.svg", &svg(drag.parser.screen()));
    let mut haul = Pty::open(&game, "demo");
    haul.wait_for("Staff").send("W").wait_for("Carry out");
    keep_current("assets/haul.svg", &svg(haul.parser.screen()));
}
