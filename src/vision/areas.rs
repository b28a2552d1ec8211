//! Joins the pixels of a mask into connected areas, a run at a time.

use fearless_simd::{Level, dispatch};

use super::mask::{Mask, WORD, lowest_bits, ones, turns};
use crate::geometry::PixelRect;

/// Which side of a mask of steps is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    /// What lies between the steps. A single such pixel in a row is only noise.
    Smooth,
    /// All else.
    Rough,
}

/// Pixels that are joined by their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The smallest rectangle that holds them.
    pub bounds: PixelRect,
    /// How many they are.
    pub pixels: u32,
}

/// A set of runs, as a node of a union-find forest. Only a root's measures are up to date.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
    pixels: u32,
}

/// The runs of one row.
#[derive(Default)]
struct Row {
    /// For each word, where runs begin or end in it, and how often they do so before it.
    turns: Vec<(u64, u32)>,
    /// Those places, in order.
    places: Vec<u32>,
    labels: Vec<u32>,
}

impl Row {
    #[inline(always)]
    fn read(&mut self, steps: &[u64], width: usize, texture: Texture) {
        let inside = |at: usize| lowest_bits(width.saturating_sub(at * WORD));
        let flat = |at: usize| steps.get(at).map_or(0, |word| !word & inside(at));
        let wanted = (0..steps.len()).map(|at| {
            let (before, here, after) = (flat(at.wrapping_sub(1)), flat(at), flat(at + 1));
            let smooth = here & (here << 1 | before >> (WORD - 1) | here >> 1 | after << (WORD - 1));
            if texture == Texture::Smooth { smooth } else { !smooth & inside(at) }
        });
        self.turns.clear();
        self.places.clear();
        self.labels.clear();
        for (first, word) in (0..).step_by(WORD).zip(turns(wanted)) {
            self.turns.push((word, self.places.len() as u32));
            ones(word).for_each(|bit| self.places.push(first + bit));
        }
    }

    /// The labels of its runs that share a column with `start..end`. Counting bits finds them with no search.
    #[inline(always)]
    fn touching(&self, start: u32, end: u32) -> &[u32] {
        let turns_up_to = |x: u32| {
            let (word, before) = self.turns[x as usize / WORD];
            (before + (word << (WORD - 1 - x as usize % WORD)).count_ones()) as usize
        };
        &self.labels[turns_up_to(start) / 2..turns_up_to(end - 1).div_ceil(2)]
    }
}

/// The areas of `texture` that `steps` leave, roughly in reading order.
pub fn find(steps: &Mask, texture: Texture) -> impl Iterator<Item = Area> + use<> {
    let rect = steps.rect();
    let mut nodes: Vec<Node> = Vec::new();
    let mut current = Row::default();
    let mut above = Row { turns: vec![(0, 0); rect.width as usize / WORD + 1], ..Row::default() };
    // For the instructions that count and find bits.
    dispatch!(Level::new(), _simd => {
        for (y, row) in (0..).zip(steps.rows()) {
            current.read(row, rect.width as usize, texture);
            for &[left, right] in current.places.as_chunks().0 {
                let run = Node { parent: nodes.len() as u32, left, right, top: y, bottom: y + 1, pixels: right - left };
                current.labels.push(join(&mut nodes, above.touching(left, right), run));
            }
            std::mem::swap(&mut above, &mut current);
        }
    });
    (0..).zip(nodes).filter(|(label, node)| node.parent == *label).map(move |(_, node)| {
        let (width, height) = (node.right - node.left, node.bottom - node.top);
        Area { bounds: PixelRect { x: rect.x + node.left, y: rect.y + node.top, width, height }, pixels: node.pixels }
    })
}

/// Merges the areas in `labels` with a new `run`, and returns the label of the whole.
#[inline(always)]
fn join(nodes: &mut Vec<Node>, labels: &[u32], run: Node) -> u32 {
    let Some((&first, others)) = labels.split_first() else {
        nodes.push(run);
        return run.parent;
    };
    let whole = root_of(nodes, first);
    nodes[whole as usize].absorb(run);
    for &label in others {
        let root = root_of(nodes, label);
        if root != whole {
            let part = nodes[root as usize];
            nodes[root as usize].parent = whole;
            nodes[whole as usize].absorb(part);
        }
    }
    whole
}

impl Node {
    #[inline(always)]
    fn absorb(&mut self, other: Self) {
        (self.left, self.right) = (self.left.min(other.left), self.right.max(other.right));
        (self.top, self.bottom) = (self.top.min(other.top), self.bottom.max(other.bottom));
        self.pixels += other.pixels;
    }
}

#[inline(always)]
fn root_of(nodes: &mut [Node], mut label: u32) -> u32 {
    while nodes[label as usize].parent != label {
        let grandparent = nodes[nodes[label as usize].parent as usize].parent;
        nodes[label as usize].parent = grandparent;
        label = grandparent;
    }
    label
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::vision::mask::tests::clutter;

    fn flood_fill(steps: &Mask, texture: Texture) -> Vec<Area> {
        let (rect, mut free) = (steps.rect(), BTreeSet::new());
        for (y, row) in (rect.y..).zip(steps.rows()) {
            let flat = |x: u32| x < rect.width && row[x as usize / WORD] >> (x as usize % WORD) & 1 == 0;
            let smooth = |x: u32| flat(x) && (flat(x.wrapping_sub(1)) || flat(x + 1));
            free.extend(
                (0..rect.width).filter(|&x| smooth(x) == (texture == Texture::Smooth)).map(|x| (rect.x + x, y)),
            );
        }
        let mut areas = Vec::new();
        while let Some((x, y)) = free.pop_first() {
            let (mut area, mut open) =
                (Area { bounds: PixelRect { x, y, width: 1, height: 1 }, pixels: 0 }, vec![(x, y)]);
            while let Some((x, y)) = open.pop() {
                area = Area {
                    bounds: area.bounds.union(PixelRect { x, y, width: 1, height: 1 }),
                    pixels: area.pixels + 1,
                };
                let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
                open.extend(beside.into_iter().filter(|pixel| free.remove(pixel)));
            }
            areas.push(area);
        }
        areas
    }

    #[test]
    fn areas_are_those_that_a_flood_fill_finds() {
        let mut rng = fastrand::Rng::with_seed(2);
        for texture in [Texture::Smooth, Texture::Rough].repeat(30) {
            let [steps] = Mask::of_steps(&clutter(&mut rng), [[1, 0], [0, 1]], [rng.u8(..40)]);
            let mut both = [find(&steps, texture).collect(), flood_fill(&steps, texture)];
            for areas in &mut both {
                areas.sort_by_key(|Area { bounds, pixels }| (bounds.x, bounds.y, bounds.width, bounds.height, *pixels));
            }
            assert_eq!(both[0], both[1]);
        }
    }
}
