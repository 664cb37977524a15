//! Ways to speak of many devices at once.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

use crate::text::grouped;

/// The `items` that share a `key`. Groups and their members keep the order in which they came.
pub fn group_by<'a, T, K: Eq + Hash>(
    items: impl IntoIterator<Item = &'a T>,
    key: impl Fn(&'a T) -> K,
) -> Vec<Vec<&'a T>> {
    let mut positions = HashMap::new();
    let mut groups: Vec<Vec<_>> = Vec::new();
    for item in items {
        let position = *positions.entry(key(item)).or_insert(groups.len());
        match groups.get_mut(position) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// A group of `count` devices for a table's cell: "nokia-3200 and 6 more".
pub fn first_of(first: &str, count: usize) -> String {
    match count {
        ..=1 => first.to_owned(),
        _ => format!("{first} and {} more", grouped(count as u64 - 1)),
    }
}

/// A few of `names` for a sentence: "`a`, `b`, `c` and 997 more".
pub fn some_of(names: impl IntoIterator<Item: Display>) -> String {
    const NAMED: usize = 3;
    let mut names = names.into_iter();
    let mut words = Vec::from_iter(names.by_ref().take(NAMED).map(|name| format!("`{name}`")));
    let more = names.count() as u64;
    words.extend((more > 0).then(|| format!("{} more", grouped(more))));
    match &words[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}
