use super::Game;
use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only so that a broken test ends. Nothing here measures speed.
const GIVE_UP: Duration = Duration::from_secs(30);

/// The real program on a pseudo-terminal.
pub struct Pty {
    pub parser: vt100::Parser,
    pub output: Vec<u8>,
    pub master: Box<dyn MasterPty>,
    child: Box<dyn Child + Send + Sync>,
    writer: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
}

impl Pty {
    pub fn command(game: &Game, line: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_drudge"));
        command.args(shlex::split(line).unwrap());
        command.cwd(game.folder.path());
        game.environment()
            .into_iter()
            .for_each(|(name, value)| command.env(name, value));
        command
    }

    pub fn open(game: &Game, line: &str) -> Self {
        Self::spawn(Self::command(game, line), (80, 24))
    }

    pub fn spawn(command: CommandBuilder, (cols, rows): (u16, u16)) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, chunks)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                _ = sender.send(buffer[..count].to_vec());
            }
        });
        let writer = pair.master.take_writer().unwrap();
        Self {
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            output: Vec::new(),
            master: pair.master,
            child,
            writer,
            chunks,
        }
    }

    pub fn send(&mut self, text: &str) -> &mut Self {
        self.writer.write_all(text.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) -> &mut Self {
        while !done(self) {
            assert!(
                self.take_in(GIVE_UP),
                "never saw {what:?} in:\n{}",
                self.parser.screen().contents()
            );
        }
        self
    }

    /// Takes in the next piece of output. False if none comes.
    pub fn take_in(&mut self, patience: Duration) -> bool {
        let Ok(chunk) = self.chunks.recv_timeout(patience) else {
            return false;
        };
        self.parser.process(&chunk);
        self.output.extend(chunk);
        true
    }

    /// Waits for a text, and for the end of the frame that shows it.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        // Each frame ends by hiding the cursor, or by showing and placing it.
        let frame_is_whole = |output: &[u8]| {
            output[output.len().saturating_sub(16)..]
                .windows(5)
                .any(|end| end == b"\x1b[?25")
        };
        self.until(text, |pty| {
            pty.parser.screen().contents().contains(text) && frame_is_whole(&pty.output)
        })
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Waits for the program to end, and takes in its last output.
    pub fn finish(&mut self) -> ExitStatus {
        while self.take_in(GIVE_UP) {}
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            _ = self.child.kill();
        }
    }
}
