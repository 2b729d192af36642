//! The lessons on each kind: how it moves, and then how it captures.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Plan, Subject};
use crate::exercise::Exercise;
use crate::exercise::feat::Feat;
use crate::game::{Capture, Rules};
use crate::grid::Side;
use crate::text::{capitalised, counted, listed, with_article};

/// A game with more kinds than this has two stars for each in place of three, to keep its lessons short.
const FEW_KINDS: usize = 6;

/// The side that starts with this kind, or the first to move if both or neither do.
fn owner(rules: &Rules, slot: usize) -> Option<Side> {
    [rules.start.turn, !rules.start.turn].into_iter().find(|&side| rules.start.has(rules.letter(slot).of(side)))
}

/// What a kind that only comes by promotion is, as in `promoted pawn`, unless that is its name.
fn origin(rules: &Rules, slot: usize) -> Option<String> {
    let rule = rules.promotions().iter().find(|rule| rule.piece != slot && rule.to.contains(&slot))?;
    let origin = format!("promoted {}", rules.kind_name(rule.piece));
    (owner(rules, slot).is_none() && origin != rules.kind_name(slot)).then_some(origin)
}

fn introduction(rules: &Rules, slot: usize, alike: &[usize]) -> String {
    let mut sentences = vec![format!("{}.", capitalised(&rules.moves_in_a_clause(slot)))];
    sentences.extend(origin(rules, slot).map(|origin| format!("It is a {origin}.")));
    if !alike.is_empty() {
        let named = |&other: &usize| {
            with_article(rules.kind_name(other)) + &origin(rules, other).map_or(String::new(), |it| format!(" ({it})"))
        };
        let others = listed(alike.iter().map(named), "or");
        sentences.push(format!("{} moves the same way.", capitalised(&others)));
    }
    if rules.start.walls.any() {
        sentences.push("Nothing lands on a wall.".to_owned());
    }
    sentences.join(" ")
}

pub(super) fn plans(rules: &Rules) -> Vec<Plan> {
    let moves = |slot: usize| rules.kind(slot).movements();
    let slots = rules.slots().sorted_by_key(|&slot| owner(rules, slot).is_none()).collect_vec();
    let alike = |slot| slots.iter().copied().filter(move |&other| moves(other) == moves(slot));
    let distinct = slots.iter().copied().filter(|&slot| alike(slot).next() == Some(slot)).collect_vec();
    let (stars, mut plans) = (if distinct.len() > FEW_KINDS { 2 } else { 3 }, Vec::new());
    for &slot in &distinct {
        let (name, text) = (rules.kind_name(slot), introduction(rules, slot, &alike(slot).skip(1).collect_vec()));
        if !moves(slot).is_empty() {
            plans.push(Plan::new(format!("The {name}"), text, Subject::Stars(slot, stars)));
        }
        let mut text = format!("To capture, {}", rules.capture_in_words());
        if rules.has_capturing_moves() {
            text = format!("{}. {text}", capitalised(&rules.moves_in_a_clause(slot)));
        }
        if rules.capture() != Capture::None {
            plans.push(Plan::new(format!("The {name} captures"), text, Subject::Feat(Feat::Capture(Some(slot)))));
        }
    }
    plans
}

pub(super) fn stars(rules: &Rules, slot: usize, count: usize) -> Option<(Exercise, String)> {
    let (side, random) = (owner(rules, slot).unwrap_or(rules.start.turn), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let exercise = Exercise::of_stars(rules, (slot, side), count, random)?;
    let stars = if exercise.stars(&exercise.start).has_several() { "each star" } else { "the star" };
    let task = format!("Land on {stars}, in {}.", counted(exercise.length(), "move"));
    Some((exercise, task))
}
