//! Plausible strings and numbers, from a field's format, name, pattern and limits.

use serde_json::Value;

use super::check::has_type;
use super::pattern;
use crate::config::preset::EXAMPLES;
use crate::model::{Flat, Keyword, Type};

/// Values to try, the most plausible first. `variant` tells the items of a list apart.
pub fn candidates<'a>(flat: &'a Flat, wanted: Type, name: &str, variant: usize) -> impl Iterator<Item = Value> + 'a {
    let name = name.to_ascii_lowercase();
    let is_named = |word: &String| {
        name.ends_with(word.as_str()) || name.strip_suffix('s').is_some_and(|one| one.ends_with(word.as_str()))
    };
    let by_name = EXAMPLES
        .names
        .iter()
        .find(|(word, value)| is_named(word) && has_type(value, wanted))
        .map(|(_, value)| value.clone());
    let by_format =
        EXAMPLES.formats.get(flat.format()).filter(|_| wanted == Type::String).map(|text| text.as_str().into());
    let word = if variant == 0 { "example".to_owned() } else { format!("example-{}", variant + 1) };
    let plain: Value = match wanted {
        Type::String => word.as_str().into(),
        Type::Integer | Type::Number => (variant + 1).into(),
        Type::Boolean => (variant == 0).into(),
        _ => Value::Null,
    };
    let fitted = std::iter::once_with(move || match wanted {
        Type::String => fitted_strings(flat, &word, variant),
        Type::Integer | Type::Number => fitted_numbers(flat, wanted, variant),
        _ => vec![false.into()],
    });
    by_format.into_iter().chain(by_name).filter(move |_| variant == 0).chain([plain]).chain(fitted.flatten())
}

/// The tightest value that any layer gives a limit.
pub fn limit(flat: &Flat, keyword: &Keyword, tighter: fn(f64, f64) -> f64) -> Option<f64> {
    flat.layers.iter().filter_map(|layer| layer.keyword(keyword)?.as_f64()).reduce(tighter)
}

fn fitted_strings(flat: &Flat, word: &str, variant: usize) -> Vec<Value> {
    let shortest = (limit(flat, &Keyword::MinLength, f64::max).unwrap_or_default() as usize).min(pattern::MAX_LENGTH);
    let longest = limit(flat, &Keyword::MaxLength, f64::min).map_or(usize::MAX, |longest| longest as usize);
    let resized: String = word
        .chars()
        .rev()
        .take(longest)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .chain(std::iter::repeat('x'))
        .take(word.len().max(shortest).min(longest))
        .collect();
    let familiar =
        ["Example", "30s", "example.com", "example.com/name", "https://example.com/", "/example", "1Gi", "1.0.0", "1"];
    let mut strings = vec![resized];
    strings.extend(familiar.into_iter().filter(|_| variant == 0).map(str::to_owned));
    for pattern in flat.layers.iter().filter_map(|layer| layer.keyword(&Keyword::Pattern)?.as_str()) {
        strings.extend(
            [shortest.max(1) + variant, shortest].into_iter().filter_map(|length| pattern::sample(pattern, length)),
        );
    }
    strings.into_iter().map(Value::String).collect()
}

fn fitted_numbers(flat: &Flat, wanted: Type, variant: usize) -> Vec<Value> {
    let low = [Keyword::Minimum, Keyword::ExclusiveMinimum]
        .iter()
        .filter_map(|key| limit(flat, key, f64::max))
        .reduce(f64::max);
    let high = [Keyword::Maximum, Keyword::ExclusiveMaximum]
        .iter()
        .filter_map(|key| limit(flat, key, f64::min))
        .reduce(f64::min);
    let step = limit(flat, &Keyword::MultipleOf, f64::max).filter(|step| *step > 0.0).unwrap_or(1.0);
    let steps = |count: usize| (count + variant) as f64 * step;
    let above = low.into_iter().flat_map(|low| [0, 1, 2].map(|count| (low / step).ceil() * step + steps(count)));
    let below = high.into_iter().flat_map(|high| [0, 1, 2].map(|count| (high / step).floor() * step - steps(count)));
    let middle = low.zip(high).map(|(low, high)| low.midpoint(high)).filter(|_| wanted == Type::Number);
    let as_value =
        |number: f64| if number.fract() == 0.0 && number.abs() < 9e18 { (number as i64).into() } else { number.into() };
    [steps(1), steps(2)].into_iter().chain(above).chain(below).chain(middle).map(as_value).collect()
}
