//! The one driver, which follows any game on a screen.
//!
//! The player captures the driver's region and passes it to [`Driver::observe`]; only if the board
//! is in view does it ask what is next. The driver has the rules choose moves, and a [`Strategy`]
//! make them and see them made. It is told the time, and never waits itself.

mod advice;
mod aim;
mod parking;
mod second_click;
mod steady;
mod strategy;
mod turns;
mod view;
mod ways;

use std::cell::OnceCell;
use std::time::Duration;

pub use advice::{Advice, Adviser, Hint, Tip};
pub use parking::{Pointer, glide_off, parking_places};
pub use steady::Steady;
pub use strategy::{Context, Move, MoveId, Next, Setback, Sight, Status, Strategy};
pub use turns::TurnByTurn;

use super::{
    Action, Budget, Game, Options, Plan, Progress, ReadError, Reading, Refusal, Rules, Search, SeenBoard, Speed,
};
use crate::geometry::{Cell, Frame, Gesture, PixelPos, PixelRect};
use crate::language::Phrase;

/// One board on a screen, from being found to its last move.
pub struct Driver {
    game: &'static dyn Game,
    options: Options,
    strategy: Box<dyn Strategy>,
    /// The picture that the board was found in.
    canvas: PixelRect,
    context: Context,
    /// Kept until anything changes, as the player asks often.
    status: OnceCell<Status>,
    steps: Option<Steps>,
}

/// Play that stops after each move.
#[derive(Default)]
struct Steps {
    /// How far the game was at the first input of this step.
    began_at: Option<Progress>,
}

/// The rules of `game` at a board that was read.
fn rules_at(game: &dyn Game, board: &SeenBoard, options: &Options) -> Result<Box<dyn Rules>, Refusal> {
    if !board.doubtful.is_empty() {
        return Err(Refusal::Doubtful(board.doubtful.clone()));
    }
    game.rules(&board.text(), options).map_err(|_| Refusal::Unexplained(board.filled().collect()))
}

impl Driver {
    /// Takes on the board that `search` finds.
    ///
    /// # Errors
    /// Why it finds no playable board.
    pub fn find(search: &Search) -> Result<Self, ReadError> {
        Ok(Self {
            strategy: search.game.find(search)?,
            game: search.game,
            options: search.options.clone(),
            canvas: search.frame.rect(),
            context: Context::default(),
            status: OnceCell::new(),
            steps: None,
        })
    }

    /// Finds and reads the board again after it has stayed out of view. On success no move is pending.
    ///
    /// # Errors
    /// Why `frame` does not show this game's board; nothing has changed then.
    pub fn find_again(&mut self, frame: &Frame) -> Result<(), ReadError> {
        let search = Search::new(self.game, frame, &self.options).again(self.reading().grid);
        self.strategy().find_again(&search)?;
        self.canvas = frame.rect();
        Ok(())
    }

    fn strategy(&mut self) -> &mut dyn Strategy {
        self.status.take();
        self.strategy.as_mut()
    }

    /// The board as last confirmed.
    pub fn reading(&self) -> Reading {
        self.strategy.reading()
    }

    /// What has to be captured to follow the game.
    pub fn region(&self) -> PixelRect {
        self.strategy.region()
    }

    /// Where the pointer lights up nothing, the nearest place first.
    pub fn parking_places(&self) -> impl Iterator<Item = PixelPos> + use<> {
        parking_places(self.region(), self.canvas)
    }

    /// How the game stands.
    pub fn status(&self) -> &Status {
        self.status.get_or_init(|| {
            let status = self.strategy.status(&self.context);
            Status { overlaps_moves: status.overlaps_moves && self.steps.is_none(), ..status }
        })
    }

    /// Takes in a picture of the region. `now` is on the device's clock.
    pub fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        self.strategy().observe(frame, now)
    }

    /// What to do, given the last picture.
    pub fn next_step(&mut self) -> Next {
        let (status, context) = (self.steps.is_some().then(|| self.status().clone()), self.context);
        // A second move would show the first to be lost, but would be a second step.
        if status.as_ref().is_some_and(|status| !status.pending.is_empty() && !status.prepares_next) {
            return Next::Wait;
        }
        let next = self.strategy().next(&context);
        if let (Some(steps), Some(status), Next::Move(sent)) = (&mut self.steps, status, &next)
            && sent.gestures.iter().any(|gesture| gesture.is_input())
        {
            steps.began_at.get_or_insert(status.progress);
        }
        next
    }

    /// Chooses moves, after [`Next::Think`].
    ///
    /// # Errors
    /// Why the board must not be played.
    pub fn think(&mut self, budget: &Budget) -> Result<Plan, Refusal> {
        let budget = budget.clone().for_moves_at(self.context.speed);
        let plan = self.with_rules(|rules| rules.choose(&budget))??;
        self.strategy().carry_out(&plan.moves)?;
        Ok(plan)
    }

    /// Takes the `moves` of a recorded run in place of thinking, and returns whether the rules allow them.
    ///
    /// # Errors
    /// Why the board must not be played.
    pub fn adopt(&mut self, moves: &[Action]) -> Result<bool, Refusal> {
        let size = self.reading().grid.size();
        let are_on_board = moves.iter().flat_map(|action| action.cells()).all(|cell| size.contains(cell));
        let are_allowed = are_on_board && !moves.is_empty() && self.with_rules(|rules| rules.allows(moves))?;
        if are_allowed {
            self.strategy().carry_out(moves)?;
        }
        Ok(are_allowed)
    }

    fn with_rules<T>(&mut self, ask: impl FnOnce(&mut dyn Rules) -> T) -> Result<T, Refusal> {
        match self.strategy().rules() {
            Some(rules) => Ok(ask(rules)),
            None => Ok(ask(rules_at(self.game, &self.reading().board(), &self.options)?.as_mut())),
        }
    }

    /// Takes note of something that no picture shows.
    pub fn notify(&mut self, setback: Setback) {
        self.strategy().notify(setback);
    }

    /// What there is to say of the last move, once.
    pub fn take_remark(&mut self) -> Option<Phrase> {
        self.strategy.take_remark()
    }

    /// Takes a person's word for what `cell` shows.
    pub fn correct(&mut self, cell: Cell, symbol: char) {
        self.strategy().correct(cell, symbol);
    }

    /// Moves will be made at `speed`.
    pub fn expect_speed(&mut self, speed: Speed) {
        self.set_context(Context {
            speed: if self.steps.is_some() { Speed::default() } else { speed },
            ..self.context
        });
    }

    /// In a replay, the recorded run made this gesture next.
    pub fn prefer(&mut self, recorded: Option<Gesture>) {
        self.set_context(Context { recorded, ..self.context });
    }

    fn set_context(&mut self, context: Context) {
        if std::mem::replace(&mut self.context, context) != context {
            self.status.take();
        }
    }

    /// From now on, no move is sent while another is unconfirmed.
    pub fn go_step_by_step(&mut self) {
        (self.steps, self.status) = (Some(Steps::default()), OnceCell::new());
    }

    /// Whether a step has just taken the game a move further, with more to come. Selecting a cell is no step.
    pub fn has_made_a_step(&mut self) -> bool {
        let Some(began_at) = self.steps.as_ref().and_then(|steps| steps.began_at) else { return false };
        let Status { progress, is_finished, .. } = *self.status();
        if progress != began_at {
            self.steps = Some(Steps::default());
        }
        progress != began_at && !is_finished
    }
}
