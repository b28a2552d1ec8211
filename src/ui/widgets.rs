//! Menus, fields and rows of buttons that several parts of the window use.

use eframe::egui::{
    Align, Button, DragValue, Layout, Popup, PopupCloseBehavior, Response, ScrollArea, Shape, Stroke, Ui, vec2,
};

use crate::language::tr;

/// What a menu leaves of the window's height, for its button and the margins.
const MENU_CLEARANCE: f32 = 72.0;

/// A panel at `button` that stays open while it is being used.
pub fn menu(button: &Response, width: f32, contents: impl FnOnce(&mut Ui)) {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.layout(Layout::top_down_justified(Align::Min)).show(|ui| {
        ui.set_width(width);
        // With the focus inside, Tab goes through the menu and not through what lies under it.
        ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
        let height = ui.ctx().content_rect().height() - MENU_CLEARANCE;
        ui.set_max_height(height);
        ScrollArea::vertical().max_height(height).show(ui, contents);
    });
}

/// A remark in a menu, whose layout would otherwise stretch its lines.
pub fn note(ui: &mut Ui, words: String) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| ui.weak(words));
}

/// A field for a time of up to `most` milliseconds.
pub fn millis(value: &mut u64, most: u64) -> DragValue<'_> {
    DragValue::new(value).range(0..=most).speed(10).suffix(format!(" {}", tr!("milliseconds")))
}

/// A row of buttons under `label`, one for each of `values`. Returns the one that was pressed.
pub fn one_of<T: PartialEq>(
    ui: &mut Ui,
    label: String,
    now: T,
    values: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    ui.weak(&label);
    let row = ui.horizontal_wrapped(|ui| {
        let mut press = |(value, name): &(T, String)| {
            ui.add(Button::new(name).selected(*value == now)).accessible_name(format!("{label}: {name}")).clicked()
        };
        values.into_iter().filter(&mut press).last()
    });
    row.inner.map(|(value, _)| value)
}

/// A button that shows what is selected, and opens a menu.
pub fn selector(ui: &mut Ui, enabled: bool, width: f32, name: String, selected: String) -> Response {
    let name = format!("{name}: {selected}");
    let button = Button::new(selected).truncate().right_text("  ");
    let response = ui.add_enabled_ui(enabled, |ui| ui.add_sized([width, ui.spacing().interact_size.y], button)).inner;
    // The arrow of a combo box, which the fonts lack.
    let tip = response.rect.right_center() + vec2(-12.0, 3.0);
    let arrow = vec![tip, tip + vec2(-4.5, -6.0), tip + vec2(4.5, -6.0)];
    ui.painter().add(Shape::convex_polygon(arrow, ui.visuals().weak_text_color(), Stroke::NONE));
    response.accessible_name(name)
}
