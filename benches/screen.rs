//! Drives drudge and ncdu through a pseudo-terminal at 80×24, on trees of the same shape.

mod support;

use drudge::actions::editing::EditItem;
use drudge::actions::item_patch::ItemPatch;
use drudge::actions::{Draft, Position};
use drudge::party::{
    Carrier, CarrierKind, Container, Item, ItemKind, Money, Place, Spot, Weight, text,
};
use drudge::session::{Login, Session};
use drudge::store::library;
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use support::{DRUDGE, median, peak_memory};

const CARRIERS: usize = 4;
const STARTS: usize = 31;
/// A frame is over when nothing more comes for this long.
const QUIET: Duration = Duration::from_millis(4);

struct Program {
    child: Box<dyn Child + Send + Sync>,
    writer: Box<dyn Write + Send>,
    chunks: Receiver<(Instant, Vec<u8>)>,
    first_frame: Duration,
}

impl Program {
    fn start(words: &[&str], folder: &Path) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows: 24,
                cols: 80,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::from_argv(words.iter().map(Into::into).collect());
        command.cwd(folder);
        command.env("TERM", "xterm-256color");
        command.env("LC_ALL", "C.UTF-8");
        command.env("XDG_DATA_HOME", folder);
        command.env("XDG_CONFIG_HOME", folder);
        let (mut reader, (sender, chunks)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                _ = sender.send((Instant::now(), buffer[..count].to_vec()));
            }
        });
        let writer = pair.master.take_writer().unwrap();
        let child = pair
            .slave
            .spawn_command(command)
            .unwrap_or_else(|_| panic!("install {}", words[0]));
        let started = Instant::now();
        let mut program = Self {
            child,
            writer,
            chunks,
            first_frame: Duration::ZERO,
        };
        program.first_frame = program.frame(started, "Porter3").0;
        program
    }

    /// The time from `since` to the last byte of the frame that has `marker`, and its size.
    fn frame(&mut self, since: Instant, marker: &str) -> (Duration, usize) {
        let (mut last, mut bytes) = (since, Vec::new());
        loop {
            let seen = !bytes.is_empty() && String::from_utf8_lossy(&bytes).contains(marker);
            match self
                .chunks
                .recv_timeout(if seen { QUIET } else { Duration::from_secs(20) })
            {
                Ok((time, chunk)) => (last, bytes) = (time, [bytes, chunk].concat()),
                Err(_) if seen => return (last - since, bytes.len()),
                Err(_) => panic!("no {marker:?} in {:?}", String::from_utf8_lossy(&bytes)),
            }
        }
    }

    fn press(&mut self, key: &str, marker: &str) -> (Duration, usize) {
        let pressed = Instant::now();
        self.writer.write_all(key.as_bytes()).unwrap();
        self.frame(pressed, marker)
    }

    fn idle_bytes(&self) -> usize {
        std::thread::sleep(Duration::from_secs(1));
        self.chunks.try_iter().map(|(_, chunk)| chunk.len()).sum()
    }

    fn memory(&self) -> f64 {
        self.child
            .process_id()
            .and_then(peak_memory)
            .unwrap_or(f64::NAN)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Walks each program down 40 rows and up again, five times, a key each in turn so that the
/// machine's moods fall on all alike. Gives each one's median time and mean size of a frame.
fn walk<const N: usize>(mut programs: [&mut Program; N]) -> [(f64, usize); N] {
    let keys = ["j", "k"]
        .into_iter()
        .flat_map(|key| [key; 40])
        .cycle()
        .take(400);
    let frames: Vec<_> = keys
        .map(|key| programs.each_mut().map(|program| program.press(key, "")))
        .collect();
    std::array::from_fn(|program| {
        let (times, sizes): (Vec<_>, Vec<_>) = frames.iter().map(|frame| frame[program]).unzip();
        (median(times), sizes.iter().sum::<usize>() / sizes.len())
    })
}

/// An item and its contents, `rows` in all, with at most `fan_out` things in a container.
fn tree(rows: usize, fan_out: usize, random: &mut fastrand::Rng) -> Item {
    let names = [
        "Torch",
        "Iron spike",
        "Silver goblet",
        "Flask of oil",
        "Bolt of silk",
        "Dagger",
    ];
    let name = if rows > 1 {
        "Sack"
    } else {
        names[random.usize(..names.len())]
    };
    let children = (rows - 1).min(fan_out);
    let share = |child: usize| (rows - 1 + child) / children;
    let kind = ItemKind {
        weight: Some(Weight::whole(random.u8(1..40)).scaled(1, 4)),
        value: Some(Money::whole(random.u8(..))),
        container: (rows > 1).then(|| {
            Box::new(Container {
                holds: Some(Weight::whole(10 * rows as u32 + 20)),
                ..Container::default()
            })
        }),
        ..ItemKind::default()
    };
    Item {
        kind,
        contents: (0..children)
            .map(|child| Arc::new(tree(share(child), fan_out, random)))
            .collect(),
        ..Item::new(format!("{name} {}", random.u16(..)).parse().unwrap())
    }
}

fn for_ncdu(item: &Item) -> Value {
    let size = item
        .kind
        .weight
        .unwrap()
        .count_of(Weight::whole(1).scaled(1, 4096)) as u64;
    let own = json!({"name": item.name, "asize": size, "dsize": size});
    if item.contents.is_empty() {
        own
    } else {
        [own]
            .into_iter()
            .chain(item.contents.iter().map(|item| for_ncdu(item)))
            .collect()
    }
}

fn write_files(folder: &Path, rows: usize, fan_out: usize, edits: usize) {
    let (mut draft, mut random) = (
        Draft::new(&library::empty_party("Bench".parse().unwrap(), "d20").unwrap()),
        fastrand::Rng::with_seed(1),
    );
    let mut root = vec![json!({"name": "/party"})];
    for porter in 0..CARRIERS {
        let (name, pack) = (
            format!("Porter{porter}"),
            tree(rows / CARRIERS, fan_out, &mut random),
        );
        root.push(json!([{"name": name}, for_ncdu(&pack)]));
        let id = draft
            .join(Carrier::new(name.parse().unwrap(), CarrierKind::Character))
            .unwrap();
        draft
            .insert(pack, Spot::On(id, Place::Worn), Position::Last)
            .unwrap();
    }
    library::create(&folder.join("party.ron"), draft.party()).unwrap();
    std::fs::write(
        folder.join("party.json"),
        json!([1, 2, {"progname": "ncdu"}, root]).to_string(),
    )
    .unwrap();
    let mut session = Session::open(&folder.join("party.ron"), Login::default()).unwrap();
    let id = session.party().items().last().unwrap().id;
    for qty in [2, 1].into_iter().cycle().take(edits) {
        let patch = ItemPatch {
            qty: Some(qty),
            ..ItemPatch::default()
        };
        session.submit(EditItem { id, patch }).unwrap();
    }
}

/// A folder with both programs' files. Another process makes them, so that this one stays
/// small: starting a program from a large process is slow, which would blur the ratios.
fn prepared(rows: usize, fan_out: usize, edits: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = std::process::Command::new(std::env::current_exe().unwrap());
    writer
        .args([rows, fan_out, edits].map(|figure| figure.to_string()))
        .current_dir(&folder);
    assert!(writer.status().unwrap().success());
    folder
}

fn compare(rows: usize, fan_out: usize) {
    let folder = prepared(rows, fan_out, 0);
    let (drudge, ncdu) = (
        || Program::start(&[DRUDGE, "party.ron"], folder.path()),
        || Program::start(&["ncdu", "-f", "party.json"], folder.path()),
    );
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..STARTS)
        .map(|_| (drudge().first_frame, ncdu().first_frame))
        .unzip();
    let (start, their_start) = (median(ours), median(theirs));

    let (mut browsing, mut dragging, mut theirs) = (drudge(), drudge(), ncdu());
    ["\r", "j", "\r"]
        .into_iter()
        .for_each(|key| _ = theirs.press(key, ""));
    ["j", " ", "2"]
        .into_iter()
        .for_each(|key| _ = dragging.press(key, ""));
    let [(key, bytes), (drag, _), (their_key, their_bytes)] =
        walk([&mut browsing, &mut dragging, &mut theirs]);
    let shape = if fan_out > rows { ", flat" } else { "" };
    println!(
        "| {}{shape} | {start:.1} / {their_start:.1} = {:.1}× | {key:.2} / {their_key:.2} = {:.1}× | {drag:.2} = {:.1}× | {bytes} / {their_bytes} | {} | {:.1} |",
        text::grouped(rows as u64),
        start / their_start,
        key / their_key,
        drag / their_key,
        browsing.idle_bytes(),
        dragging.memory(),
    );
}

fn with_history() {
    let folders = [0, 10_000].map(|edits| prepared(200, 49, edits));
    // Turn and turn about, so that the disk's moods fall on both alike.
    let (mut starts, mut drops) = ([vec![], vec![]], [vec![], vec![]]);
    for turn in (0..2).cycle().take(2 * STARTS) {
        let mut program = Program::start(&[DRUDGE, "party.ron"], folders[turn].path());
        starts[turn].push(program.first_frame);
        program.press("j 2", "");
        drops[turn].push(program.press(" ", "Moved").0);
    }
    println!("\n| At 200 items | No history, ms | 10,000 edits, ms | Ratio |\n|---|--:|--:|--:|");
    for (what, times) in [
        ("Start to first frame", starts),
        ("A drop, until it is on disk", drops),
    ] {
        let [none, long] = times.map(median);
        println!("| {what} | {none:.1} | {long:.1} | {:.2}× |", long / none);
    }
}

fn main() {
    let figures: Vec<_> = std::env::args()
        .filter_map(|word| word.parse().ok())
        .collect();
    if let [rows, fan_out, edits] = figures[..] {
        return write_files(Path::new("."), rows, fan_out, edits);
    }
    println!(
        "| Items | Start, ms | Cursor key, ms | Drag step, ms | Bytes a key | Idle bytes | Peak MiB |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    [200, 2_000, 10_000, 100_000]
        .into_iter()
        .for_each(|rows| compare(rows, 49));
    compare(100_000, usize::MAX);
    with_history();
}
