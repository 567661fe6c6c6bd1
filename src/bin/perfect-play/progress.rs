//! Standard output, and a progress bar on a terminal's standard error once a second has passed.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use perfect_play::judge::Input;
use perfect_play::{Engine, Progress};
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

struct Display {
    bar: ProgressBar,
    /// Never drawn: it only counts the bytes read.
    bytes: ProgressBar,
    kernel: Arc<Progress>,
    stop: mpsc::Sender<()>,
    ticker: JoinHandle<()>,
}

/// Writes to standard output without tearing the bar.
pub struct Meter(Option<Display>);

impl Meter {
    /// `len` is the input's length if that is known. Input that is `typed` gets no bar in its way.
    pub fn start(len: Option<u64>, typed: bool) -> Self {
        Self((io::stderr().is_terminal() && !typed).then(|| {
            let style = ProgressStyle::with_template("{msg:8} {wide_bar} {percent:>3}% {elapsed}")
                .expect("the template is valid");
            let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden())
                .with_style(style);
            let (bytes, kernel, (stop, stopped)) =
                (ProgressBar::hidden(), Arc::new(Progress::default()), mpsc::channel());
            let (shown, read, solved) = (bar.clone(), bytes.clone(), kernel.clone());
            let ticker = std::thread::spawn(move || {
                let (mut wait, mut last_read) = (PATIENCE, 0);
                while stopped.recv_timeout(std::mem::replace(&mut wait, TICK))
                    == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    let is_reading =
                        std::mem::replace(&mut last_read, read.position()) != last_read;
                    let (message, fraction) = match len {
                        Some(len) if is_reading || last_read < len => {
                            ("reading", last_read as f32 / len as f32)
                        }
                        _ => ("working", solved.fraction()),
                    };
                    if shown.is_hidden() {
                        shown.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    shown.set_message(message);
                    shown.set_position((fraction * STEPS as f32) as u64);
                }
            });
            Display { bar, bytes, kernel, stop, ticker }
        }))
    }

    pub fn engine(&self) -> Engine {
        self.0.iter().fold(Engine::shared().clone(), |engine, display| {
            engine.reporting_to(display.kernel.clone())
        })
    }

    pub fn watch(&self, input: Input) -> Input {
        self.0.iter().fold(input, |input, display| Box::new(display.bytes.wrap_read(input)))
    }
}

impl Write for Meter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = || io::stdout().write_all(bytes).map(|()| bytes.len());
        self.0.as_ref().map_or_else(write, |display| display.bar.suspend(write))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(Display { bar, stop, ticker, .. }) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}
