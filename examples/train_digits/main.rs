//! Trains the digit reader on cells that it draws itself, and tests it on fonts that it held out.
//!
//! `docs/sudoku.md` says how to get the fonts. The same seed and fonts give the same weights.

mod canvas;
mod cells;
mod fonts;
mod invented;
mod learn;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use fastrand::Rng;
use gridling::vision::digits::network::{BLOCK_ROWS, Network};
use gridling::vision::digits::{CLASSES, Content, SIDE, chances};
use image::{GrayImage, Luma};

use cells::Sample;
use fonts::Face;
use learn::Learner;

/// Samples in one step.
const BATCH: usize = 64;
/// The learning rate rises to this over the first [`WARM_UP`] of the steps, then falls to nothing.
const TOP_RATE: f32 = 0.003;
const WARM_UP: f32 = 0.02;
/// Cells in each test.
const TEST_CELLS: usize = 40_000;
/// The chance at which a test counts an answer as sure.
const SURE: f32 = 0.9;

#[derive(Parser)]
struct Arguments {
    /// A folder with each package of fonts.txt unpacked under its name.
    fonts: PathBuf,
    /// Where to write the weights.
    #[arg(long, default_value = "assets/digits.bin")]
    out: PathBuf,
    /// How many batches to learn from.
    #[arg(long, default_value_t = 70_000)]
    steps: usize,
    /// Decides every cell and the first weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Write a picture of some training patches here, and do not train.
    #[arg(long)]
    sheet: Option<PathBuf>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let (mut trained, held_out) = (fonts::load(&arguments.fonts, "train")?, fonts::load(&arguments.fonts, "test")?);
    let mut rng = Rng::with_seed(arguments.seed);
    trained.extend(invented::families(&mut rng));
    if let Some(path) = arguments.sheet {
        return sheet(&mut rng, &trained, &path);
    }
    let bytes = train(&mut rng, &trained, arguments.steps).to_bytes();
    std::fs::write(&arguments.out, &bytes).with_context(|| format!("Cannot write {}", arguments.out.display()))?;
    let stored = Network::from_bytes(&bytes).context("The weights do not read back")?;
    test("trained", &stored, &mut rng, &trained);
    test("held-out", &stored, &mut rng, &held_out);
    Ok(())
}

fn draw(rng: &mut Rng, families: &[Vec<Face>], count: usize) -> Vec<Sample> {
    (0..count).map(|_| cells::sample(rng, families)).collect()
}

fn train(rng: &mut Rng, families: &[Vec<Face>], steps: usize) -> Network {
    const REPORT_EVERY: usize = 1000;
    let mut learner = Learner::new(rng);
    let mut loss = 0.0;
    for step in 1..=steps {
        let done = step as f32 / steps as f32;
        loss += learner.step(&draw(rng, families, BATCH), TOP_RATE * (done / WARM_UP).min(1.0 - done));
        if step % REPORT_EVERY == 0 {
            eprintln!("step {step} of {steps}: loss {:.4}", std::mem::take(&mut loss) / REPORT_EVERY as f32);
        }
    }
    learner.network
}

fn test(name: &str, network: &Network, rng: &mut Rng, families: &[Vec<Face>]) {
    // A reader has no need to tell a blank cell from one with pencil marks.
    let merged = |class: usize| if class == Content::Marks.class() { Content::Blank.class() } else { class };
    let (mut right, mut surely_wrong) = (0, 0);
    for _ in 0..TEST_CELLS / BLOCK_ROWS {
        let samples = draw(rng, families, BLOCK_ROWS);
        for (sample, outputs) in samples.iter().zip(network.run(learn::input(&samples)).as_chunks().0) {
            let chances = chances(outputs);
            let best = (0..CLASSES).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
            let is_right = merged(best) == merged(sample.content.class());
            right += usize::from(is_right);
            surely_wrong += usize::from(!is_right && chances[best] >= SURE && best != Content::Other.class());
        }
    }
    let faces: usize = families.iter().map(Vec::len).sum();
    println!(
        "{name} fonts ({} packages, {faces} faces): {right} of {TEST_CELLS} cells right, {surely_wrong} sure and wrong",
        families.len()
    );
}

fn sheet(rng: &mut Rng, families: &[Vec<Face>], path: &Path) -> Result<()> {
    const ACROSS: usize = 30;
    let samples = draw(rng, families, ACROSS * ACROSS);
    let picture = GrayImage::from_fn((ACROSS * SIDE) as u32, (ACROSS * SIDE) as u32, |x, y| {
        let (x, y) = (x as usize, y as usize);
        Luma([(samples[y / SIDE * ACROSS + x / SIDE].patch.ink[y % SIDE][x % SIDE] * 255.0) as u8])
    });
    picture.save(path).with_context(|| format!("Cannot write {}", path.display()))
}
