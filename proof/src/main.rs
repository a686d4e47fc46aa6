//! What `tools/kernel` runs.

use anyhow::{Context, Error, Result, bail, ensure};
use clap::{Args, Parser};
use rayon::prelude::*;
use sike_arm_codegen::{Backend, Modulus, Rules};
use sike_arm_proof::{Declaration, Entry, by_size, papers};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The longest file that is read as a listing. The longest kernel takes a sixth of it.
const MAX_FILE_BYTES: u64 = 4 << 20;

/// Lists, prints and proves the kernels that `prime_field!` gives a modulus.
#[derive(Parser)]
#[command(name = "tools/kernel", bin_name = "tools/kernel")]
enum Command {
    /// Shows their names and sizes, and any fallback
    List(Subject),
    /// Prints one's assembly, an instruction a line
    Print {
        #[command(flatten)]
        subject: Subject,
        /// A name from `list`, or that of any kernel by size
        kernel: String,
    },
    /// Proves them right for all operands, and any tiles that they may loop over
    Prove {
        #[command(flatten)]
        subject: Subject,
        /// Only this one
        kernel: Option<String>,
        /// A listing to prove in its place, in UTF-8
        file: Option<PathBuf>,
    },
}

#[derive(Args)]
struct Subject {
    /// aarch64, aarch64-neon, aarch64-comba, armv7, armv7-neon, armv7-unified, cortex-m4 or cortex-m4f
    backend: String,
    /// As `prime_field!` takes it, such as '3*2^324-1'
    modulus: String,
    /// The rules of a 32-bit platform, such as 'r7 r9' [default: those of Linux, or of bare Cortex-M]
    #[arg(long)]
    rules: Option<String>,
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::List(subject) => {
            let (entries, notes) = subject.kernels(false)?;
            notes.iter().for_each(|note| eprintln!("{note}"));
            for entry @ Entry { name, purpose, .. } in &entries {
                say(&format!(
                    "{name:28} {:6} instructions  {purpose}\n",
                    entry.instruction_count()
                ));
            }
        }
        Command::Print { subject, kernel } => say(&subject.kernel(&kernel)?.kernel.text),
        Command::Prove { subject, kernel: None, .. } => prove(&subject.kernels(true)?.0)?,
        Command::Prove { subject, kernel: Some(name), file } => {
            let mut entry = subject.kernel(&name)?;
            if let Some(path) = file {
                let replaced = read_listing(&path).and_then(|listing| entry.with_listing(&listing));
                entry = replaced.with_context(|| path.display().to_string())?;
            }
            prove(&[entry])?;
        }
    }
    Ok(())
}

/// A reader that closes the pipe early has seen all that it wants.
fn say(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

fn read_listing(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "a listing has at most {MAX_FILE_BYTES} bytes");
    let text = String::from_utf8(bytes).context("a listing must be saved as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn prove(entries: &[Entry]) -> Result<()> {
    ensure!(!entries.is_empty(), "there is no kernel to prove");
    let verdicts: Vec<_> = entries.par_iter().with_max_len(1).map(Entry::prove).collect();
    for (Entry { name, kernel, .. }, verdict) in entries.iter().zip(&verdicts) {
        let Err(refusal) = verdict else { continue };
        let quoted = kernel.text.lines().nth(refusal.line.saturating_sub(1)).unwrap_or_default();
        eprintln!("{name} is refused: {refusal}\n    {}", quoted.trim().escape_debug());
    }
    let proved = verdicts.iter().flatten().count();
    ensure!(proved == entries.len(), "only {proved} of {} proved", entries.len());
    say(&format!("{proved} of {proved} proved\n"));
    Ok(())
}

impl Subject {
    fn parse(&self) -> Result<(Backend, Rules, Modulus)> {
        let backend = Backend::named(&self.backend).map_err(Error::msg)?;
        let mut rules = backend.usual_rules();
        if let Some(names) = &self.rules {
            rules = Rules::named(names);
            if let Some(name) =
                names.split_whitespace().find(|name| Rules::named(name) == Rules::default())
            {
                bail!("unknown rule {name:?}; docs/proof.md has them");
            }
        }
        Ok((backend, rules, self.modulus.parse().map_err(Error::msg)?))
    }

    /// Returns the kernels, perhaps `with_tiles`, and a note on each fallback.
    fn kernels(&self, with_tiles: bool) -> Result<(Vec<Entry>, Vec<String>)> {
        let (backend, rules, modulus) = self.parse()?;
        let Declaration { engines, shaped, picked, may_tile, notes } =
            Declaration::new(backend, rules, &modulus);
        let tiles = by_size(backend, rules, |family, _| {
            with_tiles && may_tile && (family.is_tile || family.name == "settle")
        });
        let papers = papers(backend, rules, Some(&modulus));
        Ok(([engines, shaped, picked, papers, tiles].concat(), notes))
    }

    fn kernel(&self, name: &str) -> Result<Entry> {
        let (backend, rules, _) = self.parse()?;
        let by_size = by_size(backend, rules, |_, known| known == name);
        let found =
            self.kernels(false)?.0.into_iter().chain(by_size).find(|entry| entry.name == name);
        found.with_context(|| {
            format!("there is no kernel {name:?}; `tools/kernel list` has the names")
        })
    }
}
