//! Whole numbers, in fonts and on counters that the digit reader was not trained on.

use gridling::geometry::{Frame, PixelPos};
use gridling::vision::numbers::{self, MAX_DIGITS};
use support::canvas::Canvas;
use support::seeds;

const SURE: f32 = 0.9;

/// Reads a number in each picture that `draw` makes. None may be surely wrong, and few in doubt.
#[track_caller]
fn check(draw: impl Fn(&mut fastrand::Rng, &str) -> Canvas) {
    let (mut doubted, count) = (Vec::new(), seeds(200).end);
    for seed in 0..count {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let text: String = (0..rng.usize(1..=MAX_DIGITS)).map(|_| rng.digit(10)).collect();
        let frame = Frame::from(draw(rng, &text));
        match numbers::read(&frame, frame.rect()).filter(|number| number.confidence >= SURE) {
            Some(number) => assert_eq!(Ok(number.value), text.parse(), "seed {seed}"),
            None => doubted.push(text),
        }
    }
    println!("{} of {count} in doubt: {doubted:?}", doubted.len());
    assert!(doubted.len() as u64 * 20 <= count);
}

#[test]
fn printed_numbers_of_up_to_six_digits_are_read() {
    check(|rng, text| {
        let (size, (paper, ink)) = (16.0 + 40.0 * rng.f32(), if rng.bool() { (235, 90) } else { (60, 250) });
        let mut canvas = Canvas::new((3.6 * size) as u32, (1.6 * size) as u32, [paper, paper - 20, paper - 40]);
        canvas.text_in(rng.usize(..2), PixelPos::new(1.8 * size, 0.8 * size), size, text, ([ink; 3], 1.0));
        canvas
    });
}

#[test]
fn a_counter_of_seven_segments_is_read_through_its_unlit_ones() {
    /// The middle of each segment from that of its digit, in half lengths, and the digits that light it.
    const SEGMENTS: [(f32, f32, &str); 7] = [
        (0.0, -2.0, "02356789"),
        (1.0, -1.0, "01234789"),
        (1.0, 1.0, "013456789"),
        (0.0, 2.0, "0235689"),
        (-1.0, 1.0, "0268"),
        (-1.0, -1.0, "045689"),
        (0.0, 0.0, "2345689"),
    ];
    check(|rng, text| {
        let (half, unlit) = (4.5 + 6.0 * rng.f32(), 0.3 * rng.f32());
        let mut canvas = Canvas::new((3.4 * half * (text.len() as f32 + 0.4)) as u32, (6.0 * half) as u32, [0; 3]);
        for ((at, digit), (right, down, lit_by)) in
            (0_u8..).zip(text.chars()).flat_map(|digit| SEGMENTS.map(|segment| (digit, segment)))
        {
            let centre = PixelPos::new(half * (3.4 * (f32::from(at) + 0.7) + right), half * (3.0 + down));
            let (long, thin) = (0.85 * half, 0.24 * half);
            let size = if right == 0.0 { (long, thin) } else { (thin, long) };
            canvas.rect(centre, size, thin, ([255, 20, 20], if lit_by.contains(digit) { 1.0 } else { unlit }));
        }
        canvas
    });
}

#[test]
fn a_blank_or_a_word_is_no_number() {
    let mut canvas = Canvas::new(120, 40, [240; 3]);
    let read = |canvas: &Canvas| {
        let frame = Frame::from(canvas.clone());
        numbers::read(&frame, frame.rect()).filter(|number| number.confidence >= SURE)
    };
    assert_eq!(read(&canvas), None);
    canvas.text(PixelPos::new(60.0, 20.0), 28.0, "MENU", ([20; 3], 1.0));
    assert_eq!(read(&canvas), None);
}
