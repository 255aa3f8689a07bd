//! A program that runs in a pseudo-terminal of 80×24.

use crate::support::peak_memory;
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// A frame is over when nothing more comes for this long.
const QUIET: Duration = Duration::from_millis(4);

#[derive(Clone, Copy)]
pub struct Frame {
    pub time: Duration,
    pub bytes: usize,
}

pub struct Program {
    child: Box<dyn Child + Send + Sync>,
    writer: Box<dyn Write + Send>,
    chunks: Receiver<(Instant, Vec<u8>)>,
    pub first_frame: Duration,
}

impl Program {
    pub fn start<const N: usize>(words: [&str; N], folder: &Path) -> Self {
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
        program.first_frame = program.frame(started, "Porter3").time;
        program
    }

    /// The time from `since` to the last byte of the frame that has `marker`, and its size.
    fn frame(&mut self, since: Instant, marker: &str) -> Frame {
        let (mut last, mut bytes) = (since, Vec::new());
        loop {
            let seen = !bytes.is_empty() && String::from_utf8_lossy(&bytes).contains(marker);
            match self
                .chunks
                .recv_timeout(if seen { QUIET } else { Duration::from_secs(20) })
            {
                Ok((time, chunk)) => (last, bytes) = (time, [bytes, chunk].concat()),
                Err(_) if seen => {
                    return Frame {
                        time: last - since,
                        bytes: bytes.len(),
                    };
                }
                Err(_) => panic!("no {marker:?} in {:?}", String::from_utf8_lossy(&bytes)),
            }
        }
    }

    pub fn press(&mut self, key: &str, marker: &str) -> Frame {
        let pressed = Instant::now();
        self.writer.write_all(key.as_bytes()).unwrap();
        self.frame(pressed, marker)
    }

    pub fn idle_bytes(&self) -> usize {
        std::thread::sleep(Duration::from_secs(1));
        self.chunks.try_iter().map(|(_, chunk)| chunk.len()).sum()
    }

    pub fn memory(&self) -> f64 {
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
