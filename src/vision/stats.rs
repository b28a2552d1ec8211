//! Typical values among many.

/// The value that `share` of `values` lie below; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    match values.len().checked_sub(1) {
        Some(last) => *values.select_nth_unstable_by((last as f32 * share) as usize, f32::total_cmp).1,
        None => 0.0,
    }
}

/// The middle one of `values`, or the default if there are none.
pub fn middle<T: Copy + Default + PartialOrd>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    let half = values.len() / 2;
    if values.is_empty() {
        return T::default();
    }
    *values.select_nth_unstable_by(half, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).1
}

/// At most `count` of `values`, from all over. Golden-ratio steps do not fall in with the rows of a picture.
pub fn spread<T: Copy>(values: &[T], count: usize) -> Vec<T> {
    if values.len() <= count {
        return values.to_vec();
    }
    let place = |nth: usize| (nth as f64 * std::f64::consts::GOLDEN_RATIO).fract();
    (0..count).map(|nth| values[(place(nth) * values.len() as f64) as usize]).collect()
}
