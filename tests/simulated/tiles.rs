//! What is particular to Color Tiles: falling tiles, a stream of clicks, and a plan to keep to.

use std::time::Duration;

use gridling::device::Person;
use gridling::games::tiles::Board;
use gridling::games::{Outcome, Refusal};
use gridling::geometry::Size;
use gridling::player::{Halt, Summary};
use support::screens::tiles::{SKINS, Skin};
use support::seeds;

use crate::apps::tiles::{Hover, TilesApp};
use crate::device::{Change, Cover, FRAME, Sim, Tally, ms};

type Game = Sim<TilesApp>;

fn game(skin: Skin, board: Board) -> Game {
    let mut game = Sim::new(TilesApp::new(skin, board));
    game.lag = ms(10);
    game
}

fn usual() -> Game {
    game(Skin::Today, Board::deal(1))
}

#[track_caller]
fn clears(game: &mut Game, interval: Duration) -> Summary {
    let (summary, skin) = (game.play(interval), game.app.screen.skin);
    assert!(matches!(summary.ending, Ok(Outcome::Cleared { .. })), "{summary:?} on {skin:?}");
    assert_eq!((game.app.board.tile_count(), &game.tally), (0, &Tally::default()), "{skin:?}");
    summary
}

fn after(clicks: usize, change: Change<TilesApp>) -> Game {
    let mut game = usual();
    game.changes.push((clicks, change));
    game
}

#[test]
fn falling_tiles_are_not_waited_for_in_any_skin() {
    for (seed, skin) in (0..).zip(SKINS) {
        let summary = clears(&mut game(skin, Board::deal(seed)), Duration::ZERO);
        assert_eq!((summary.ending.clone(), summary.ignored), (Ok(Outcome::Cleared { score: 200 }), 0));
        assert!(summary.time < summary.clicks as u32 * ms(120), "each falls for 700 ms: {summary:?} on {skin:?}");
    }
}

/// A game as a browser runs it: in frames, and some frames behind.
fn in_a_browser(seed: u64) -> Game {
    let mut game = game(Skin::Today, Board::deal(seed));
    (game.frame_time, game.lag, game.capture_time, game.app.hover) = (FRAME, ms(30), ms(1), Hover::Cell);
    game
}

#[test]
fn at_full_speed_a_click_goes_with_nearly_every_frame() {
    let mut game = in_a_browser(2);
    game.app.hover = Hover::Nothing;
    let summary = clears(&mut game, Duration::ZERO);
    assert!(summary.time < summary.clicks as u32 * ms(24) && summary.ignored == 0, "{summary:?}");
}

#[test]
fn a_tile_that_hops_and_falls_back_through_its_cell_is_no_lost_click() {
    for (seed, frame_time) in seeds(8).zip([ms(25), ms(25), ms(60), FRAME].into_iter().cycle()) {
        let mut game = in_a_browser(seed);
        // It rises by a fifth of a cell, and drifts little.
        (game.app.flight, game.frame_time) = ([4.5, 25.0, 0.6], frame_time);
        let clicks = clears(&mut game, Duration::ZERO).clicks;
        assert_eq!(clicks, crate::apps::App::moves(&*game.app), "seed {seed}");
    }
}

#[test]
fn a_game_that_reads_the_pointer_once_a_frame_gets_one_click_in_each() {
    for (frame_time, interval) in [(ms(91), 50), (ms(91), 0), (ms(33), 0), (FRAME, 0)] {
        let mut game = in_a_browser(3);
        (game.frame_time, game.lag, game.polls_pointer) = (frame_time, Duration::ZERO, true);
        clears(&mut game, ms(interval));
    }
}

#[test]
fn at_full_speed_no_click_goes_astray_that_is_sent_over_a_frame_after_a_change() {
    let changes: [Change<TilesApp>; 5] = [
        |game| game.cover = Some((Cover::Dialog, game.for_the_next(ms(700)))),
        |game| game.cover = Some((Cover::Veil, game.for_the_next(ms(700)))),
        |game| game.cover = Some((Cover::Advert, game.for_the_next(ms(700)))),
        |game| game.app.screen.grid.x += 32.0,
        |game| game.frozen = game.for_the_next(ms(1000)),
    ];
    // Late in the game, when the screen is full of falling tiles of every colour.
    for (seed, change) in (3..).zip(changes) {
        let mut game = in_a_browser(seed);
        game.changes = vec![(75, change)];
        let ending = game.play(Duration::ZERO).ending;
        assert!(
            ending.is_ok() && game.tally == Tally::default() && game.under_way <= 3,
            "seed {seed}: {ending:?} {:?}",
            game.tally
        );
    }
}

#[test]
fn a_toast_in_the_colour_of_a_tile_is_not_taken_for_falling_tiles() {
    for seed in 10..13 {
        let mut game = in_a_browser(seed);
        game.changes.push((50, |game| game.cover = Some((Cover::Toast, game.for_the_next(ms(700))))));
        clears(&mut game, Duration::ZERO);
    }
}

#[test]
fn the_interval_is_the_least_time_between_clicks() {
    let mut game = usual();
    clears(&mut game, ms(300));
    assert!(game.now < game.inputs.last().unwrap().0 + ms(200), "the end does not wait for it");
    let gaps: Vec<_> = game.inputs.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    assert!(gaps.iter().all(|&gap| gap >= ms(300)) && gaps.iter().sum::<Duration>() < gaps.len() as u32 * ms(340));
}

#[test]
fn a_hover_effect_on_the_whole_row_and_column_is_seen_through() {
    let mut game = usual();
    game.app.hover = Hover::RowAndColumn;
    clears(&mut game, ms(50));
}

#[test]
fn one_click_in_five_may_be_ignored() {
    let mut game = in_a_browser(1);
    (game.loss, game.capture_time) = (0.2, ms(12));
    assert!(clears(&mut game, Duration::ZERO).ignored > 10);
}

#[test]
fn a_long_freeze_gets_no_click_twice() {
    let mut game = after(20, |game| game.frozen = game.now + ms(90)..game.now + ms(18_000));
    assert_eq!(clears(&mut game, ms(100)).ignored, 0);
}

#[test]
fn a_slow_capture_is_not_taken_for_an_ignored_click() {
    let mut game = game(Skin::Today, Board::deal_sized(Size { cols: 9, rows: 8 }, &[8; 4], 1));
    game.capture_time = ms(3500);
    assert_eq!(clears(&mut game, Duration::ZERO).ignored, 0);
}

#[test]
fn a_new_deal_is_not_played() {
    let clicks = clears(&mut usual(), ms(100)).clicks;
    for (clicks, tag) in [(10, "stopped"), (clicks, "unconfirmed")] {
        let mut game = after(clicks, |game| game.app.board = Board::deal(2));
        assert_eq!((game.play(ms(100)).tag(), &game.app.board), (tag, &Board::deal(2)));
    }
}

#[test]
fn a_cover_is_waited_out_late_in_the_game() {
    let covers: [Change<TilesApp>; 3] = [
        |game| game.cover = Some((Cover::Dialog, game.for_the_next(ms(4000)))),
        |game| game.cover = Some((Cover::Veil, game.for_the_next(ms(4000)))),
        |game| game.cover = Some((Cover::Advert, game.for_the_next(ms(4000)))),
    ];
    for (cover, skin) in covers.into_iter().flat_map(|cover| [(cover, Skin::Today), (cover, Skin::Classic)]) {
        let mut game = game(skin, Board::deal(1));
        game.changes.push((88, cover));
        assert!(clears(&mut game, Duration::ZERO).time > ms(4000));
    }
}

#[test]
fn a_board_that_moves_or_is_zoomed_is_found_again() {
    let changes: [Change<TilesApp>; 4] = [
        |game| game.app.screen.grid.x += 70.0,
        |game| game.app.screen.grid.y += 7.0,
        |game| game.app.screen.grid.x += 32.0,
        |game| (game.app.screen.grid.cell_w, game.app.screen.grid.cell_h) = (20.0, 20.0),
    ];
    for (change, clicks) in changes.into_iter().flat_map(|change| [(change, 15), (change, 85)]) {
        assert_eq!(clears(&mut after(clicks, change), ms(20)).ending, Ok(Outcome::Cleared { score: 200 }));
    }
}

fn someone_else_clicks(game: &mut Game) {
    let board = &mut game.app.board;
    board.click(board.size().cells().filter(|&cell| board.taken_by(cell).len() == 2).last().unwrap());
}

#[test]
fn a_moved_board_is_known_whichever_clicks_it_took() {
    let mut game = after(10, |game| game.loses_next = 1);
    // The board moves with the click that is tried after the lost one.
    game.changes.push((11, |game| game.app.screen.grid.x += 70.0));
    clears(&mut game, ms(20));
    let moves_and_takes_another: Change<TilesApp> = |game| {
        someone_else_clicks(game);
        game.app.screen.grid.x += 70.0;
    };
    clears(&mut after(10, moves_and_takes_another), ms(20));
}

#[test]
fn a_board_that_the_person_changes_in_a_pause_is_planned_again() {
    let mut game = usual();
    game.meddling = Some((10, someone_else_clicks));
    clears(&mut game, ms(300));
}

#[test]
fn a_change_that_the_plan_cannot_explain_stops_it() {
    let mut game = after(10, someone_else_clicks);
    let ending = game.play(ms(300)).ending;
    assert!(matches!(&ending, Err(Halt::Refused(Refusal::Unexplained(cells))) if cells.len() == 2), "{ending:?}");
    assert_eq!(game.inputs.len(), 10);
}

#[test]
fn a_washed_out_picture_is_named_before_any_click_or_at_the_first_that_fails() {
    for (seed, counts) in [(1, [20; 10]), (2, [18; 10]), (3, [18; 10])] {
        let mut game = game(Skin::Today, Board::deal_sized(Board::deal(0).size(), &counts, seed));
        game.is_hdr = true;
        assert_eq!(game.play(ms(300)).ending, Err(gridling::games::tiles::washed_out().into()), "seed {seed}");
        assert!(game.tally.wrong <= usize::from(counts[0] != 20), "seed {seed}: {:?}", game.tally);
    }
}

#[test]
fn a_board_that_cannot_be_cleared_is_played_as_far_as_it_goes() {
    let mut game = game(Skin::Today, Board::deal_sized(Board::deal(0).size(), &[20, 20, 20, 20, 1], 1));
    assert_eq!((game.play(ms(20)).ending, game.tally.wrong), (Ok(Outcome::NoMovesLeft { score: 80, left: 1 }), 0));
}

#[test]
fn no_click_follows_a_move_of_the_mouse() {
    for (at, interval) in [(503, 0), (777, 300), (1500, 1000)] {
        let mut game = usual();
        game.person = Some((Person::MovedMouse, ms(at)..Duration::MAX));
        assert_eq!(game.play(ms(interval)).ending, Err(Halt::MouseMoved));
        assert!(game.inputs.iter().all(|&(click, _)| click <= ms(at)) && game.now < ms(at + 100));
    }
}

#[test]
fn the_mouse_is_not_taken_while_the_hand_that_pressed_start_still_moves() {
    let mut game = usual();
    game.person = Some((Person::MovedMouse, Duration::ZERO..ms(900)));
    clears(&mut game, Duration::ZERO);
    assert!(game.inputs[0].0 > ms(1100));
}

#[test]
fn a_mark_that_stays_when_the_pointer_leaves_is_no_tile() {
    for (hover, margin) in [(Hover::Band, 0.0), (Hover::Disc, 0.0), (Hover::Disc, 0.4)] {
        for is_there_at_the_start in [false, true] {
            let mut game = usual();
            let board = &game.app.board;
            let empty = board.size().cells().skip(150).find(|&cell| board.get(cell).is_none());
            (game.app.hover, game.app.stays_until) = (hover, Some(margin));
            game.app.pointer = empty.filter(|_| is_there_at_the_start);
            let summary = clears(&mut game, ms(50));
            assert_eq!(summary.ending, Ok(Outcome::Cleared { score: 200 }));
            assert!(summary.time < ms(20_000), "{summary:?}");
        }
    }
}

#[test]
fn a_click_that_the_system_has_held_up_waits_for_a_new_picture() {
    let mut game = usual();
    game.changes.push((10, |game| (game.stall, game.oldest_picture) = (ms(90), Duration::ZERO)));
    clears(&mut game, ms(60));
    assert!(game.stall.is_zero() && game.oldest_picture < ms(40), "{:?}", game.oldest_picture);
}
