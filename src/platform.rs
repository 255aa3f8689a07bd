//! Everything that only Unix has: owners and modes of files, and signals.

pub use os::{
    CAN_SUSPEND, Signals, file_id, locale_is_utf8, share_like, share_with_folder,
    survive_size_limits, suspend,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signal {
    /// A hang-up, or a request to end.
    End,
    Suspend,
}

#[cfg(unix)]
mod os {
    use super::Signal;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
    use std::fs::{File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    use std::sync::mpsc::Sender;

    pub const CAN_SUSPEND: bool = true;

    /// Tells a replaced file from the one that it replaced.
    pub fn file_id(metadata: &Metadata) -> u64 {
        metadata.ino()
    }

    /// Opens a file to the same people as `model`, as far as this user may.
    pub fn share_like(file: &File, model: &Metadata) {
        if fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
            _ = fchown(file, None, Some(model.gid()));
        }
        _ = file.set_permissions(Permissions::from_mode(model.mode() & 0o666));
    }

    /// A new save in a group's folder (set-group-id, and writable by the group) is the group's.
    pub fn share_with_folder(file: &File, folder: &Metadata) -> io::Result<()> {
        if folder.mode() & 0o2020 == 0o2020 {
            file.set_permissions(Permissions::from_mode(file.metadata()?.mode() | 0o060))?;
        }
        Ok(())
    }

    /// Makes a write past the file size limit an error to report, not the end of the process.
    pub fn survive_size_limits() {
        _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
    }

    /// Those that are caught wait here until they are sent on.
    pub struct Signals(signal_hook::iterator::Signals);

    impl Signals {
        pub fn catch() -> io::Result<Self> {
            signal_hook::iterator::Signals::new([SIGHUP, SIGTERM, SIGINT, SIGQUIT, SIGTSTP])
                .map(Self)
        }

        pub fn send_to(mut self, sender: Sender<Signal>) {
            std::thread::spawn(move || {
                for number in self.0.forever() {
                    _ = sender.send(if number == SIGTSTP {
                        Signal::Suspend
                    } else {
                        Signal::End
                    });
                }
            });
        }
    }

    /// Stops this process, and returns when it is continued.
    pub fn suspend() {
        _ = signal_hook::low_level::raise(SIGSTOP);
    }

    pub fn locale_is_utf8() -> bool {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        locale.is_some_and(|locale| locale.to_lowercase().replace('-', "").contains("utf8"))
    }
}

#[cfg(not(unix))]
mod os {
    use std::fs::{File, Metadata};
    use std::io;

    pub const CAN_SUSPEND: bool = false;

    pub fn file_id(_: &Metadata) -> u64 {
        0
    }

    pub fn share_like(_: &File, _: &Metadata) {}

    pub fn share_with_folder(_: &File, _: &Metadata) -> io::Result<()> {
        Ok(())
    }

    pub fn survive_size_limits() {}

    pub struct Signals;

    impl Signals {
        pub fn catch() -> io::Result<Self> {
            Ok(Self)
        }

        pub fn send_to(self, _: std::sync::mpsc::Sender<super::Signal>) {}
    }

    pub fn suspend() {}

    pub fn locale_is_utf8() -> bool {
        true
    }
}
