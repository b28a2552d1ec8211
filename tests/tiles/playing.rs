//! The player's loop against a simulated game that misbehaves.

use std::time::Duration;

use gridling::device::{Person, SystemKind};
use gridling::games::Outcome;
use gridling::games::tiles::Board;
use gridling::geometry::Size;
use gridling::player::{Halt, Summary};

use crate::game::{Change, Cover, Game, ms};
use crate::screen::{SKINS, Skin};

fn usual() -> Game {
    Game::new(Skin::Today, Board::deal(1))
}

#[track_caller]
fn clears(game: &mut Game, interval: Duration) -> Summary {
    let summary = game.play(interval);
    assert!(matches!(summary.ending, Ok(Outcome::Cleared { .. })), "{summary:?} on {:?}", game.screen.skin);
    assert_eq!((game.board.tile_count(), game.misses, game.strays), (0, 0, 0), "{:?}", game.screen.skin);
    summary
}

fn after(clicks: usize, change: Change) -> Game {
    let mut game = usual();
    game.changes.push((clicks, change));
    game
}

#[test]
fn falling_tiles_are_not_waited_for_in_any_skin() {
    for (seed, skin) in (0..).zip(SKINS) {
        let summary = clears(&mut Game::new(skin, Board::deal(seed)), Duration::ZERO);
        assert_eq!((summary.ending.clone(), summary.ignored), (Ok(Outcome::Cleared { score: 200 }), 0));
        assert!(summary.time < summary.clicks as u32 * ms(120), "each falls for 700 ms: {summary:?} on {skin:?}");
    }
}

/// A game as a browser runs it: in frames, and some frames behind.
fn in_a_browser(seed: u64) -> Game {
    let mut game = Game::new(Skin::Today, Board::deal(seed));
    (game.has_frames, game.lag) = (true, ms(40));
    game
}

#[test]
fn at_full_speed_a_click_goes_with_nearly_every_frame() {
    let summary = clears(&mut in_a_browser(2), Duration::ZERO);
    assert!(summary.time < summary.clicks as u32 * ms(22) && summary.ignored == 0, "{summary:?}");
}

#[test]
fn at_full_speed_no_click_goes_astray_that_is_sent_over_a_frame_after_a_change() {
    let changes: [Change; 5] = [
        |game| game.cover = Some((Cover::Dialog, game.now..game.now + ms(700))),
        |game| game.cover = Some((Cover::Veil, game.now..game.now + ms(700))),
        |game| game.cover = Some((Cover::Everything, game.now..game.now + ms(700))),
        |game| game.screen.grid.x += 32.0,
        |game| game.frozen = game.now..game.now + ms(1000),
    ];
    // Late in the game, when the screen is full of falling tiles of every colour.
    for (seed, change) in (3..).zip(changes) {
        let mut game = in_a_browser(seed);
        (game.loss, game.changes) = (0.05, vec![(75, change)]);
        let ending = game.play(Duration::ZERO).ending;
        assert!(
            ending.is_ok() && (game.misses, game.strays) == (0, 0) && game.under_way <= 3,
            "seed {seed}: {ending:?}"
        );
    }
}

#[test]
fn a_toast_in_the_colour_of_a_tile_is_not_taken_for_falling_tiles() {
    for seed in 10..13 {
        let mut game = in_a_browser(seed);
        game.changes.push((50, |game| game.cover = Some((Cover::Toast, game.now..game.now + ms(700)))));
        let ending = game.play(Duration::ZERO).ending;
        assert!(
            ending.is_ok() && (game.misses, game.strays) == (0, 0),
            "seed {seed}: {ending:?}, {} strays",
            game.strays
        );
    }
}

#[test]
fn no_click_is_sent_while_a_modifier_is_down() {
    let mut game = after(10, |game| game.modifier = game.now..game.now + ms(900));
    game.modifier = Duration::ZERO..ms(1200);
    clears(&mut game, ms(50));
    assert!(game.clicks[0] >= ms(1200) && !game.clicks.iter().any(|click| game.modifier.contains(click)));
}

#[test]
fn the_interval_is_the_least_time_between_clicks() {
    let mut game = usual();
    clears(&mut game, ms(300));
    assert!(game.now < game.clicks[game.clicks.len() - 1] + ms(200), "the end does not wait for it");
    let gaps: Vec<_> = game.clicks.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.iter().all(|&gap| gap >= ms(300)) && gaps.iter().sum::<Duration>() < gaps.len() as u32 * ms(340));
}

#[test]
fn a_hover_effect_on_the_whole_row_and_column_is_seen_through() {
    let mut game = usual();
    game.hover = true;
    clears(&mut game, ms(50));
}

#[test]
fn ignored_clicks_are_repeated() {
    let mut game = usual();
    game.loss = 0.2;
    assert!(clears(&mut game, Duration::ZERO).ignored > 10);
}

#[test]
fn the_press_grows_for_a_game_that_needs_a_long_one() {
    let mut game = usual();
    game.least_press = ms(18);
    assert!(clears(&mut game, Duration::ZERO).ignored <= 4);
}

#[test]
fn a_frozen_game_never_gets_a_click_twice() {
    let freezes: [Change; 2] = [
        |game| game.frozen = game.now + ms(90)..game.now + ms(1090),
        |game| game.frozen = game.now + ms(90)..game.now + ms(18_000),
    ];
    for freeze in freezes {
        assert_eq!(clears(&mut after(20, freeze), ms(100)).ignored, 0);
    }
}

#[test]
fn a_game_that_is_frozen_from_the_start_never_gets_a_click_twice() {
    let mut game = usual();
    game.frozen = Duration::ZERO..ms(6000);
    assert_eq!(clears(&mut game, ms(20)).ignored, 0);
}

#[test]
fn a_slow_capture_is_not_taken_for_an_ignored_click() {
    let mut game = Game::new(Skin::Today, Board::deal_sized(Size { cols: 9, rows: 8 }, &[8; 4], 1));
    game.capture_delay = ms(3500);
    assert_eq!(clears(&mut game, Duration::ZERO).ignored, 0);
}

#[test]
fn a_new_deal_is_not_played() {
    let clicks = clears(&mut usual(), ms(20)).clicks;
    for (clicks, ending) in [(10, Err(Halt::BoardGone)), (clicks, Ok(Outcome::Cleared { score: 200 }))] {
        let mut game = after(clicks, |game| game.board = Board::deal(2));
        assert_eq!((game.play(ms(20)).ending, game.board), (ending, Board::deal(2)));
    }
}

#[test]
fn a_cover_is_waited_out_early_or_late_in_the_game() {
    let covers: [Change; 3] = [
        |game| game.cover = Some((Cover::Dialog, game.now..game.now + ms(4000))),
        |game| game.cover = Some((Cover::Veil, game.now..game.now + ms(4000))),
        |game| game.cover = Some((Cover::Everything, game.now..game.now + ms(4000))),
    ];
    for (cover, clicks) in covers.into_iter().flat_map(|cover| [(cover, 20), (cover, 88)]) {
        for skin in [Skin::Today, Skin::Classic] {
            let mut game = Game::new(skin, Board::deal(1));
            game.changes.push((clicks, cover));
            assert!(clears(&mut game, Duration::ZERO).time > ms(4000));
        }
    }
}

#[test]
fn a_board_that_moves_or_is_zoomed_is_found_again() {
    let changes: [Change; 4] = [
        |game| game.screen.grid.x += 70.0,
        |game| game.screen.grid.y += 7.0,
        |game| game.screen.grid.x += 32.0,
        |game| (game.screen.grid.cell_w, game.screen.grid.cell_h) = (20.0, 20.0),
    ];
    for (change, clicks) in changes.into_iter().flat_map(|change| [(change, 15), (change, 85)]) {
        assert_eq!(clears(&mut after(clicks, change), ms(20)).ending, Ok(Outcome::Cleared { score: 200 }));
    }
}

#[test]
fn a_moved_board_is_known_whichever_clicks_it_took() {
    let mut game = after(10, |game| game.loses_next = true);
    // The board moves with the click that is tried after the lost one.
    game.changes.push((11, |game| game.screen.grid.x += 70.0));
    clears(&mut game, ms(20));
    let moves_and_takes_another: Change = |game| {
        someone_else_clicks(game);
        game.screen.grid.x += 70.0;
    };
    clears(&mut after(10, moves_and_takes_another), ms(20));
}

fn someone_else_clicks(game: &mut Game) {
    let cell = game.board.size().cells().filter(|&cell| game.board.taken_by(cell).len() == 2).last().unwrap();
    game.board.click(cell);
}

#[test]
fn a_board_that_differs_from_the_plan_is_planned_again() {
    clears(&mut after(10, someone_else_clicks), ms(20));
    clears(&mut after(10, |game| game.board = Board::deal_sized(game.board.size(), &[16; 10], 2)), ms(20));
}

#[test]
fn a_board_that_is_gone_stops_it() {
    let mut game = after(10, |game| game.cover = Some((Cover::Everything, game.now..Duration::MAX)));
    assert_eq!((game.play(ms(20)).ending, game.clicks.len()), (Err(Halt::BoardGone), 10));
}

#[test]
fn a_board_that_vanishes_with_the_last_click_is_cleared() {
    let mut game = usual();
    game.covered_when_cleared = true;
    assert_eq!(clears(&mut game, ms(100)).unconfirmed, 1);
}

#[test]
fn clicks_without_effect_stop_it_after_a_few() {
    let mut game = usual();
    game.loss = 1.0;
    assert_eq!(game.play(ms(20)).ending, Err(Halt::NoEffect(SystemKind::Windows)));
    assert!(game.clicks.len() <= 8);
}

#[test]
fn a_board_that_cannot_be_cleared_is_played_as_far_as_it_goes() {
    let mut game = Game::new(Skin::Today, Board::deal_sized(usual().board.size(), &[20, 20, 20, 20, 1], 1));
    assert_eq!((game.play(ms(20)).ending, game.misses), (Ok(Outcome::NoMovesLeft { score: 80, left: 1 }), 0));
}

#[test]
fn no_click_follows_a_stop() {
    for (person, halt) in [(Person::PressedEscape, Halt::Escape), (Person::MovedMouse, Halt::MouseMoved)] {
        for (at, interval) in [(503, 0), (777, 300), (1500, 1000)] {
            let mut game = usual();
            game.person = Some((person, ms(at)..Duration::MAX));
            assert_eq!(game.play(ms(interval)).ending, Err(halt.clone()));
            assert!(game.clicks.iter().all(|&click| click <= ms(at)) && game.now < ms(at + 100));
        }
    }
}

#[test]
fn the_mouse_is_not_taken_while_the_hand_that_pressed_start_still_moves() {
    let mut game = usual();
    game.person = Some((Person::MovedMouse, Duration::ZERO..ms(900)));
    clears(&mut game, Duration::ZERO);
    assert!(game.clicks[0] > ms(1100));
}
