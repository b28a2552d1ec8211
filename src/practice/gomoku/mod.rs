//! A playable Gomoku: against the computer, or against a person over TCP.

mod computer;
mod link;
mod protocol;
mod remote;
mod round;
mod table;

use eframe::egui::{Button, Color32, Context, DragValue, Panel, RichText, Sense, Ui, Vec2, vec2};

pub use protocol::NetError;
pub use remote::{Connection, Remote};
pub use round::{Illegal, Round, Terms};

use super::model::{Model, Role, Score, Stage, WindowStyle};
use crate::games::gomoku::{RULE, rule_named};
use crate::games::inarow::{End, Side};
use crate::geometry::{Cell, Grid};
use crate::language::tr;
use computer::{Level, Thought};
use link::DEFAULT_PORT;
use table::Table;

const PANEL_WIDTH: f32 = 250.0;
/// The window's size at first.
const WINDOW: Vec2 = vec2(640.0 + PANEL_WIDTH, 640.0);
const FELT: Color32 = Color32::from_rgb(0x2E, 0x3B, 0x38);

struct GomokuPractice {
    seed: u64,
    terms: Terms,
    level: Level,
    /// The person's side against the computer.
    person: Side,
    /// The game against the computer. It waits while a network game is shown.
    solo: Round,
    thought: Option<Thought>,
    remote: Option<Remote>,
    /// A network game to begin with the next frame.
    wanted: Option<Role>,
    port: u16,
    lan: bool,
    address: String,
    refused: Option<Illegal>,
    illegal_moves: usize,
}

/// A game against the computer, whose choices follow from `seed`.
pub(super) fn deal(seed: u64) -> Box<dyn Model> {
    Box::new(GomokuPractice {
        seed,
        terms: Terms::default(),
        level: Level::Medium,
        person: Side::X,
        solo: Round::new(Terms::default()),
        thought: None,
        remote: None,
        wanted: None,
        port: DEFAULT_PORT,
        lan: false,
        address: format!("127.0.0.1:{DEFAULT_PORT}"),
        refused: None,
        illegal_moves: 0,
    })
}

impl GomokuPractice {
    /// The game that is shown, and the person's side in it.
    fn shown(&self) -> (&Round, Side) {
        self.remote.as_ref().map_or((&self.solo, self.person), |remote| (remote.round(), remote.ours()))
    }

    fn status(&self) -> String {
        let (round, person) = self.shown();
        match (self.remote.as_ref().map(Remote::connection), round.end()) {
            (Some(Connection::Hosting(address)), _) => tr!("gomoku-waiting", port = address.port()),
            (Some(Connection::Joining), _) => tr!("gomoku-connecting"),
            (_, Some(End::Win { side, .. })) if side == person => tr!("gomoku-you-win"),
            (_, Some(End::Win { .. })) => tr!("gomoku-you-lose"),
            (_, Some(End::Draw)) => tr!("gomoku-drawn"),
            (Some(Connection::Ended(_)), None) => tr!("gomoku-not-connected"),
            _ if round.turn() == Some(person) => tr!("your-turn"),
            (Some(Connection::Connected), None) => tr!("gomoku-their-turn"),
            (None, None) => tr!("gomoku-thinking"),
        }
    }

    fn new_game(&mut self) {
        self.seed = self.seed.wrapping_add(1);
        (self.solo, self.thought, self.refused) = (Round::new(self.terms), None, None);
    }

    fn let_the_opponent_move(&mut self, ctx: &Context) {
        let wake = || {
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        };
        let moves = self.shown().0.moves().len();
        if let Some(role) = self.wanted.take() {
            (self.remote, self.refused) = (Some(Remote::new(&role, self.terms, wake())), None);
        }
        if let Some(remote) = &mut self.remote {
            remote.poll();
        } else if self.solo.turn() == Some(!self.person) {
            let thought = self.thought.get_or_insert_with(|| Thought::start(&self.solo, self.level, self.seed, wake()));
            if let Some(cell) = thought.answer() {
                (self.thought, self.refused) = (None, self.solo.play(!self.person, cell).err());
            }
        }
        self.refused = self.refused.filter(|_| self.shown().0.moves().len() == moves);
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            let (badge, painter) = ui.allocate_painter(Vec2::splat(28.0), Sense::hover());
            table::stone(&painter, badge.rect.center(), 12.0, self.shown().1);
            ui.label(RichText::new(self.status()).size(19.0).strong());
        });
        let refusal = self.refused.map_or(String::new(), |why| tr!("gomoku-not-played", why = why));
        ui.colored_label(ui.visuals().error_fg_color, refusal);
        ui.separator();
        if self.remote.is_some() {
            self.network_game(ui);
        } else {
            self.computer_game(ui);
            ui.separator();
            self.network_setup(ui);
        }
    }

    fn computer_game(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button(tr!("new-game")).clicked() {
                self.new_game();
            }
            let can_undo = self.solo.board().count(self.person) > 0;
            if ui.add_enabled(can_undo, Button::new(tr!("undo"))).clicked() && self.solo.take_back(self.person) {
                (self.thought, self.refused) = (None, None);
            }
        });
        choose(ui, tr!("level"), &mut self.level, Level::all());
        let before = (self.terms, self.person);
        choose(
            ui,
            tr!("gomoku-you-play"),
            &mut self.person,
            [(Side::X, tr!("gomoku-black")), (Side::O, tr!("gomoku-white"))],
        );
        choose(
            ui,
            tr!("board"),
            &mut self.terms.lines,
            Terms::LINES.map(|lines| (lines, format!("{lines} x {lines}"))),
        );
        let rules = RULE.values.iter().filter_map(|name| Some((rule_named(name)?, RULE.label_of(name))));
        choose(ui, RULE.label(), &mut self.terms.rule, rules);
        if before != (self.terms, self.person) {
            self.new_game();
        }
    }

    fn network_setup(&mut self, ui: &mut Ui) {
        ui.strong(tr!("gomoku-network"));
        ui.horizontal(|ui| {
            if ui.button(tr!("gomoku-host")).clicked() {
                self.wanted = Some(Role::Host { port: self.port, lan: self.lan });
            }
            let label = ui.label(tr!("gomoku-port"));
            ui.add(DragValue::new(&mut self.port)).labelled_by(label.id);
        });
        ui.checkbox(&mut self.lan, tr!("gomoku-lan"));
        ui.horizontal(|ui| {
            if ui.button(tr!("gomoku-join")).clicked() {
                self.wanted = Some(Role::Guest(self.address.clone()));
            }
            ui.text_edit_singleline(&mut self.address).accessible_name(tr!("address"));
        });
    }

    fn network_game(&mut self, ui: &mut Ui) {
        let Some(remote) = &mut self.remote else { return };
        match remote.connection() {
            Connection::Hosting(address) if address.ip().is_loopback() => {
                ui.label(tr!("gomoku-join-here", address = address));
            }
            Connection::Hosting(address) => {
                ui.label(tr!("gomoku-join-lan", port = address.port()));
            }
            Connection::Ended(error) => {
                ui.colored_label(ui.visuals().error_fg_color, error.to_string());
            }
            Connection::Connected if remote.round().end().is_some() => {
                if ui.add_enabled(!remote.wants_again(remote.ours()), Button::new(tr!("play-again"))).clicked() {
                    remote.ask_again();
                }
                if remote.wants_again(!remote.ours()) {
                    ui.label(tr!("gomoku-asked-again"));
                }
            }
            Connection::Connected | Connection::Joining => {}
        }
        if ui.button(tr!("gomoku-leave")).clicked() {
            (self.remote, self.refused) = (None, None);
        }
    }

    fn table<'a>(&self, stage: &Stage<'a>) -> Table<'a> {
        Table::new(stage.painter, stage.rect, self.shown().0.terms().lines)
    }
}

/// A row of `options`, of which `value` is one.
fn choose<T: PartialEq>(ui: &mut Ui, label: String, value: &mut T, options: impl IntoIterator<Item = (T, String)>) {
    ui.weak(label);
    ui.horizontal_wrapped(|ui| {
        for (option, name) in options {
            ui.selectable_value(value, option, name);
        }
    });
}

impl Model for GomokuPractice {
    fn style(&self) -> WindowStyle {
        WindowStyle { size: WINDOW, background: FELT, margin: 14.0 }
    }

    fn title(&self) -> String {
        tr!("gomoku-title", status = self.status(), moves = self.shown().0.moves().len())
    }

    fn grid(&self, stage: &Stage) -> Grid {
        self.table(stage).grid()
    }

    fn draw(&self, stage: &Stage) {
        let (table, (round, person)) = (self.table(stage), self.shown());
        let is_connected = self.remote.as_ref().is_none_or(|remote| *remote.connection() == Connection::Connected);
        let is_open = |&cell: &Cell| is_connected && round.turn() == Some(person) && round.board()[cell].is_none();
        table.draw(round, stage.hovered.filter(is_open).map(|cell| (cell, person)));
        stage.cursor.into_iter().for_each(|cell| table.ring(cell));
    }

    fn click(&mut self, cell: Cell, _: f64) {
        self.refused = match &mut self.remote {
            Some(remote) => remote.play(cell).err(),
            None => self.solo.play(self.person, cell).err(),
        };
        self.illegal_moves += usize::from(self.refused.is_some());
    }

    fn score(&self) -> Score {
        let (round, person) = self.shown();
        Score {
            moves: round.board().count(person),
            mistakes: self.illegal_moves,
            outcome: round.end().map(|end| end.outcome_for(person)),
            is_thinking: self.thought.is_some(),
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        Panel::right("controls").exact_size(PANEL_WIDTH).resizable(false).show(ui, |ui| self.panel(ui));
    }

    fn tick(&mut self, ctx: &Context, _: f64) {
        self.let_the_opponent_move(ctx);
    }

    fn connect(&mut self, role: Role) -> bool {
        self.wanted = Some(role);
        true
    }
}
