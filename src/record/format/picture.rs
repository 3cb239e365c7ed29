//! One run of a query, in the form in which it is stored and drawn.

use super::{Point, heading, point};
use foeman_core::Name;
use foeman_eqs::{Explanation, Fate, ItemReport, Member, OptionReport, Query, Request};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueryPicture {
    pub name: Name,
    pub contexts: Vec<ContextPicture>,
    /// Each option that was tried. The answer comes from the last.
    pub options: Vec<OptionPicture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContextPicture {
    pub name: Name,
    /// Each member's position and heading.
    pub members: Vec<(Point, Option<i32>)>,
}

/// Columns with a row for each item. Scores and values are in thousandths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionPicture {
    pub option: u32,
    pub positions: Vec<Point>,
    pub outcomes: Vec<Outcome>,
    pub scores: Vec<Option<i64>>,
    pub tests: Vec<TestPicture>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestPicture {
    pub name: Name,
    pub line: u32,
    pub is_yes_no: bool,
    pub dropped: u32,
    pub values: Vec<Option<i64>>,
    pub scores: Vec<Option<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Survived,
    OffNavmesh,
    /// Its place among the picked, from 0.
    Picked(u32),
    /// The index of the test that dropped it.
    Dropped(u32),
    /// It would have been picked, but another actor had claimed the ground.
    Taken,
}

impl QueryPicture {
    pub fn new(
        name: Name,
        contexts: Vec<ContextPicture>,
        explanation: Option<&Explanation>,
    ) -> Self {
        let options = explanation
            .into_iter()
            .flat_map(|explanation| &explanation.options);
        Self {
            name,
            contexts,
            options: options.map(OptionPicture::new).collect(),
        }
    }

    /// Moves the first pick from the `taken` points, which could not be claimed, to the one that was.
    pub(crate) fn pass_over(&mut self, taken: &[Point], claimed: Option<Point>) {
        let Some(last) = self.options.last_mut() else {
            return;
        };
        let mut unmarked = claimed;
        for (position, outcome) in last.positions.iter().zip(&mut last.outcomes) {
            if !matches!(outcome, Outcome::Picked(_) | Outcome::Survived) {
                continue;
            }
            if unmarked.take_if(|claimed| claimed == position).is_some() {
                *outcome = Outcome::Picked(0);
            } else if taken.contains(position) {
                *outcome = Outcome::Taken;
            }
        }
    }

    /// The outcome in a few words.
    pub fn summary(&self) -> String {
        let Some(last) = self.options.last() else {
            return format!("{}: no points", self.name);
        };
        let count = |wanted: fn(&&Outcome) -> bool| last.outcomes.iter().filter(wanted).count();
        let picked = count(|outcome| matches!(outcome, Outcome::Picked(_)));
        let taken = count(|outcome| **outcome == Outcome::Taken);
        let passed = picked + taken + count(|outcome| **outcome == Outcome::Survived);
        let taken = match taken {
            0 => String::new(),
            taken => format!(", {taken} claimed by others"),
        };
        let fallback = match last.option {
            0 => String::new(),
            option => format!(", from fallback {option}"),
        };
        format!(
            "{}: {passed} of {} points passed{taken}, {picked} picked{fallback}",
            self.name,
            last.outcomes.len()
        )
    }
}

impl ContextPicture {
    pub fn all_of(query: &Query, request: &Request) -> Vec<Self> {
        let placed = |member: &Member| (point(member.position), member.facing.map(heading));
        let contexts = query.contexts().iter().map(|slot| Self {
            name: slot.name().get().clone(),
            members: request
                .members(slot.id())
                .unwrap_or_default()
                .iter()
                .map(placed)
                .collect(),
        });
        contexts.collect()
    }
}

impl OptionPicture {
    fn new(report: &OptionReport) -> Self {
        let column = |cell: &dyn Fn(&ItemReport) -> Option<f32>| {
            let thousandths =
                |value: f32| (f64::from(value) * 1000.0 + 0.5f64.copysign(value.into())) as i64;
            report
                .items
                .iter()
                .map(|item| cell(item).map(thousandths))
                .collect()
        };
        let tests = report
            .tests
            .iter()
            .enumerate()
            .map(|(index, test)| TestPicture {
                name: test.name.clone(),
                line: test.line,
                is_yes_no: test.is_yes_no,
                dropped: test.dropped,
                values: column(&|item| item.readings.get(index)?.value),
                scores: column(&|item| item.readings.get(index)?.score),
            });
        let outcome = |item: &ItemReport| match item.fate {
            Fate::Picked(place) => Outcome::Picked(place),
            Fate::Dropped(test) => Outcome::Dropped(test),
            Fate::OffNavmesh => Outcome::OffNavmesh,
            _ => Outcome::Survived,
        };
        Self {
            option: report.option,
            positions: report
                .items
                .iter()
                .map(|item| point(item.position))
                .collect(),
            outcomes: report.items.iter().map(outcome).collect(),
            scores: column(&|item| item.score),
            tests: tests.collect(),
        }
    }
}
