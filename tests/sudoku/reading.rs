//! Finding and reading boards and keypads in pictures.

use std::time::Duration;

use gridling::games::driver::{Next, Sight};
use gridling::games::sudoku::{Board, SIZE, Sudoku, generate};
use gridling::games::{Budget, Options, Pick, ReadError, Reading, Refusal};
use gridling::geometry::{Cell, Frame, PixelRect};
use gridling::vision::digits;
use support::screens::sudoku::{Light, Pad, Screen, Theme};
use support::seeds;

fn read(frame: &Frame, options: &Options) -> Result<Reading, ReadError> {
    support::locate(&Sudoku, frame, options).map(|driver| driver.reading())
}

fn plain() -> (Screen, Theme) {
    (Screen::of(generate(1, 30).0), Theme::PLAIN)
}

fn cells(theme: &Theme, from: [f32; 2], to: [f32; 2]) -> PixelRect {
    PixelRect::between(theme.grid().point(from[0], from[1]), theme.grid().point(to[0], to[1]))
}

#[test]
fn reads_random_themes_and_none_wrongly() {
    let (mut gaps, count) = (Vec::new(), seeds(60).end);
    for seed in 0..count {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (theme, (puzzle, solution)) = (Theme::random(&mut rng), generate(seed, rng.usize(22..40)));
        let mut screen = Screen::of(puzzle);
        for at in puzzle.empty() {
            match rng.u8(..8) {
                0 => screen.board.0[at] = solution.0[at],
                1 => screen.marks[at] = 1 << rng.u8(1..=9),
                2 => screen.marks[at] = rng.u16(..),
                _ => {}
            }
        }
        [Light::Faint, Light::Filled, Light::Outlined]
            .into_iter()
            .for_each(|light| screen.lights[rng.usize(..81)] = light);
        match read(&theme.draw(&screen), &Options::default()) {
            Ok(reading) if reading.doubtful.is_empty() => {
                assert_eq!(reading.rows().concat(), screen.board.line(), "seed {seed}: {theme:?}");
                assert!(reading.grid.coincides_with(&theme.grid()), "seed {seed}: {:?} for {theme:?}", reading.grid);
                for &(symbol, face) in &reading.keys {
                    let key = theme.key(symbol as usize - '1' as usize).unwrap();
                    assert!(key.contains(face.centre()), "seed {seed}: key {symbol} in {theme:?}");
                }
                if reading.keys.len() < screen.board.unfinished().len() {
                    gaps.push(format!("seed {seed}: no keypad in {theme:?}"));
                }
            }
            other => gaps.push(format!("seed {seed}: {:?} in {theme:?}", other.map(|reading| reading.doubtful))),
        }
    }
    println!("{} of {count} refused or without a keypad: {gaps:#?}", gaps.len());
    assert!(gaps.len() as u64 * 20 <= count);
}

#[test]
fn refuses_a_board_that_is_partly_hidden_or_cut_off() {
    let (mut screen, theme) = plain();
    let cut = theme.draw(&screen).crop(cells(&theme, [-0.5, -1.0], [12.0, 8.0])).unwrap();
    assert_eq!(read(&cut, &Options::default()), Err(ReadError::EdgesInDoubt));
    screen.cover = Some(cells(&theme, [5.0, 5.0], [8.0, 8.0]));
    assert!(matches!(read(&theme.draw(&screen), &Options::default()), Err(ReadError::Covered { .. })));
}

#[test]
fn other_grids_and_odd_pictures_are_not_puzzles() {
    let mut rng = fastrand::Rng::with_seed(2);
    let numbers = Board(std::array::from_fn(|_| rng.u8(1..=9)));
    for board in [Board::EMPTY, numbers] {
        assert_eq!(read(&Theme::PLAIN.draw(&Screen::of(board)), &Options::default()), Err(ReadError::NoBoard));
    }
    for (width, height) in [(1, 1), (2, 300), (300, 1), (200, 200)] {
        let noise =
            Frame::new(image::RgbaImage::from_fn(width, height, |_, _| image::Rgba([0; 4].map(|_| rng.u8(..)))));
        for pick in [None, Some(Pick::Area(noise.rect())), Some(Pick::Area(noise.rect().grown(500.0)))] {
            assert_eq!(read(&noise, &Options { pick, ..Options::default() }), Err(ReadError::NoBoard));
        }
    }
}

#[test]
fn a_pick_chooses_between_two_boards() {
    let theme = Theme::PLAIN;
    let boards = [1, 2].map(|seed| generate(seed, 30).0);
    let [left, right] = boards.map(|board| theme.draw(&Screen::of(board)));
    let mut frame = Frame::plain(PixelRect { width: 2 * left.rect().width, ..left.rect() }, theme.paper);
    frame.paste(&left);
    frame.paste(&Frame::at(left.rect().width, 0, right.image().clone()));
    for (board, shift) in boards.iter().zip([0.0, 14.0]) {
        let rough = cells(&theme, [shift - 0.4, 0.3], [shift + 9.6, 8.8]);
        for pick in [Pick::Area(rough), Pick::Corner(rough.min())] {
            let reading = read(&frame, &Options { pick: Some(pick), ..Options::default() }).unwrap();
            assert_eq!(reading.rows().concat(), board.line(), "{pick:?}");
        }
    }
}

#[test]
fn each_of_two_close_boards_gets_its_own_keypad() {
    let (screen, theme) = plain();
    let one = theme.draw(&screen).crop(cells(&theme, [-0.5, -0.5], [9.5, 10.3])).unwrap();
    let (width, height) = (one.rect().width, one.rect().height);
    let halves = [0, width].map(|x| Frame::at(x, 0, one.image().clone()));
    let mut frame = Frame::plain(PixelRect { x: 0, y: 0, width: 2 * width, height }, theme.paper);
    halves.iter().for_each(|half| frame.paste(half));
    for half in halves.map(|half| half.rect()) {
        let keys = read(&frame, &Options { pick: Some(Pick::Area(half)), ..Options::default() }).unwrap().keys;
        assert!(keys.len() == 9 && keys.iter().all(|(_, face)| half.contains(face.centre())), "{keys:?} for {half:?}");
    }
}

#[test]
fn several_doubtful_cells_are_refused_as_such() {
    let (screen, theme) = plain();
    let mut frame = theme.draw(&screen);
    for Cell { row, col } in screen.clues.filled().step_by(6).map(|at| SIZE.cell(at)) {
        let lower_half = cells(&theme, [col as f32, row as f32 + 0.5], [col as f32 + 1.0, row as f32 + 1.0]);
        frame.paste(&Frame::plain(lower_half, [200, 60, 60]));
    }
    let mut driver = support::locate(&Sudoku, &frame, &Options::default()).unwrap();
    assert_eq!((driver.observe(&frame, Duration::ZERO), driver.next_step()), (Sight::InView, Next::Think));
    assert!(matches!(driver.think(&Budget::new(Duration::ZERO)), Err(Refusal::Doubtful(cells)) if cells.len() > 2));
}

#[test]
fn a_keypad_too_far_away_to_be_found_can_be_picked() {
    let (screen, theme) = plain();
    let row = theme.draw(&screen).crop(cells(&theme, [0.0, 9.15], [9.0, 10.15])).unwrap();
    let mut frame = Frame::plain(PixelRect { x: 0, y: 0, width: 1500, height: 600 }, theme.paper);
    frame.paste(&Theme { pad: Pad::None, ..theme }.draw(&screen));
    let moved = Frame::at(1100, 100, row.image().clone());
    frame.paste(&moved);
    assert_eq!(read(&frame, &Options::default()).unwrap().keys, []);
    let keys = read(&frame, &Options { keypad: Some(moved.rect().grown(12.0)), ..Options::default() }).unwrap().keys;
    assert_eq!(keys.iter().map(|&(symbol, _)| symbol).collect::<String>(), "123456789");
    assert!(keys.iter().all(|(_, face)| moved.rect().contains(face.centre())));
}

#[test]
fn a_doubtful_cell_is_refused_until_the_person_corrects_it() {
    let (screen, theme) = plain();
    let clue = screen.clues.filled().find(|&at| screen.clues.0[at] == 8).unwrap();
    let cell @ Cell { row, col } = SIZE.cell(clue);
    let mut frame = theme.draw(&screen);
    let lower_half = cells(&theme, [col as f32, row as f32 + 0.5], [col as f32 + 1.0, row as f32 + 1.0]);
    frame.paste(&Frame::plain(lower_half, [200, 60, 60]));
    let (mut driver, budget) =
        (support::locate(&Sudoku, &frame, &Options::default()).unwrap(), Budget::new(Duration::ZERO));
    assert_eq!(driver.think(&budget), Err(Refusal::Doubtful(vec![cell])));
    driver.correct(cell, '8');
    assert_eq!(driver.reading().rows().concat(), screen.clues.line());
    assert_eq!(driver.think(&budget).unwrap().moves.len(), screen.clues.empty().count());
    assert_eq!(driver.observe(&frame, Duration::ZERO), Sight::InView);
    assert!(matches!(driver.next_step(), Next::Move(_)));
}

#[test]
fn a_driver_follows_its_own_puzzle_only() {
    let (mut screen, theme) = plain();
    let mut driver = support::locate(&Sudoku, &theme.draw(&screen), &Options::default()).unwrap();
    driver.think(&Budget::new(Duration::ZERO)).unwrap();
    let other = theme.draw(&Screen::of(generate(2, 30).0));
    assert_eq!(driver.observe(&other, Duration::ZERO), Sight::Lost);
    assert!(driver.find_again(&other).is_err());

    let moved = |screen: &Screen| Frame::at(100, 50, theme.draw(screen).image().clone());
    assert_eq!(driver.find_again(&moved(&screen)), Ok(()));
    assert!((driver.reading().grid.x - theme.grid().x - 100.0).abs() < 2.0);

    let at = screen.clues.empty().next().unwrap();
    screen.board.0[at] = generate(1, 30).1.0[at] % 9 + 1;
    for seconds in [1, 2] {
        assert_eq!(driver.observe(&moved(&screen), Duration::from_secs(seconds)), Sight::InView);
    }
    assert_eq!(driver.next_step(), Next::Refuse(Refusal::WentWrong(SIZE.cell(at))));
}

#[test]
fn a_digit_in_an_odd_print_is_known_by_the_rest_of_its_board() {
    let ((screen, theme), mut settled) = (plain(), 0);
    for digit in 1..=9 {
        // The game's own print of this digit has a scratch across it, wherever it stands.
        let mut canvas = support::canvas::Canvas(theme.draw(&screen).image().clone());
        let cells: Vec<_> =
            screen.clues.filled().filter(|&at| screen.clues.0[at] == digit).map(|at| SIZE.cell(at)).collect();
        for centre in cells.iter().map(|&cell| theme.grid().centre(cell)) {
            canvas.shape(centre, (12.0, 12.0), (theme.ink, 0.8), |x, y| {
                (y - 0.5 * x - 3.0).abs().max(x.abs() - 9.0) - 0.7
            });
        }
        let frame = Frame::from(canvas);
        let spots = cells.iter().map(|&cell| digits::Spot::square(theme.grid().centre(cell), theme.cell[0]));
        let is_doubted_alone = digits::read(&frame, spots).iter().all(|guess| guess.digit(0.9).is_none());
        let reading = read(&frame, &Options::default()).unwrap();
        if reading.doubtful.is_empty() {
            assert_eq!(reading.rows().concat(), screen.clues.line(), "{digit}");
            settled += usize::from(is_doubted_alone);
        }
    }
    assert!(settled > 0);
}
