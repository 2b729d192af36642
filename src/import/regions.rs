//! Turns sets of squares into regions, written as a person would write them.

use crate::grid::{Area, Region, Shape, Side, SquareSet, turned};

/// Makes an area in which whole ranks are named as ranks. `fits_any_board` allows "last rank".
fn area_of(squares: SquareSet, shape: Shape, fits_any_board: bool) -> Area {
    let is_whole = |&y: &i32| (SquareSet::rank(y) & shape.all() & !squares).is_empty();
    let ranks = (0..shape.ranks()).filter(is_whole).fold(0, |bits, y| bits | 1 << y);
    let last = Area { last_ranks: (0..shape.ranks()).rev().take_while(is_whole).count() as u8, ..Area::NOWHERE };
    if fits_any_board && last.on(shape) == squares {
        return last;
    }
    let whole = Area { ranks, ..Area::NOWHERE };
    Area { squares: squares - whole.on(shape), ..whole }
}

/// Makes a region that lists its squares, for keys that cannot take [`Region::Anywhere`].
pub(super) fn named_region(squares: [SquareSet; 2], shape: Shape) -> Region {
    let facing = Region::Facing(area_of(squares[0], shape, true));
    if facing.on(shape).of(Side::Black) == squares[1] {
        facing
    } else {
        Region::Sided(squares.map(|squares| area_of(squares, shape, false)))
    }
}

pub(super) fn region_of(squares: [SquareSet; 2], shape: Shape) -> Region {
    if squares == [shape.all(); 2] { Region::Anywhere } else { named_region(squares, shape) }
}

/// Gives a side that does not `matter` the other's squares, rotated, so that the region is shorter to write.
pub(super) fn mirrored(squares: [SquareSet; 2], matter: [bool; 2], shape: Shape) -> [SquareSet; 2] {
    [0, 1].map(|side| if matter[side] { squares[side] } else { turned(squares[1 - side], shape) })
}
