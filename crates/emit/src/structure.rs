//! Turning jumps into nested blocks.
//!
//! Wasm has no `goto`. A branch can only leave a `block`, landing just after its end, or restart a `loop`. So each
//! target of a forward jump needs a block that ends right before it and contains every jump to it:
//!
//! ```text
//! 0: if (c) goto 2        block
//! 1: a(); goto 3            block  0: br_if 0
//! 2: b()                           1: a(); br 1
//! 3: ...                    end    2: b()
//!                         end      3: ...
//! ```
//!
//! The ends are fixed, but a block may start as early as it likes, and that is enough to make all of them nest. The
//! basic blocks must be in an order where only loops jump back, each loop is contiguous, and nothing jumps into the
//! middle of one. Bytecode has that order from the start.

use sorting::SortCompactly;

/// A `block` or `loop` around the basic blocks `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub start: u32,
    pub end: u32,
    pub is_loop: bool,
}

/// All scopes of a function, in the order in which they open.
pub struct Structure(pub Vec<Scope>);

impl Structure {
    /// Takes every jump that needs a branch instruction, as (from, to).
    pub fn of(block_count: usize, jumps: impl IntoIterator<Item = (u32, u32)>) -> Structure {
        let mut first_source = vec![u32::MAX; block_count];
        let mut scopes = Vec::new();
        for (from, to) in jumps {
            if to <= from {
                scopes.push(Scope { start: to, end: from + 1, is_loop: true });
            } else {
                first_source[to as usize] = first_source[to as usize].min(from);
            }
        }
        let targets = (0..).zip(first_source).filter(|&(_, start)| start != u32::MAX);
        scopes.extend(targets.map(|(end, start)| Scope { start, end, is_loop: false }));

        // Inner scopes first. Each one swallows the finished scopes that it overlaps.
        scopes.sort_compactly_by_key(|scope| (scope.end, !scope.is_loop, std::cmp::Reverse(scope.start)));
        let mut outermost: Vec<Scope> = Vec::new();
        for scope in &mut scopes {
            while let Some(inner) = outermost.pop_if(|inner| inner.end > scope.start) {
                debug_assert!(!scope.is_loop || scope.start <= inner.start, "a jump into the middle of a loop");
                scope.start = scope.start.min(inner.start);
            }
            outermost.push(*scope);
        }
        scopes.reverse();
        scopes.sort_compactly_by_key(|scope| scope.start);
        Structure(scopes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scopes(jumps: &[(u32, u32)]) -> Vec<(u32, u32, bool)> {
        Structure::of(8, jumps.iter().copied()).0.iter().map(|scope| (scope.start, scope.end, scope.is_loop)).collect()
    }

    #[test]
    fn crossing_jumps_start_their_blocks_early() {
        assert_eq!(scopes(&[(0, 2), (1, 3)]), [(0, 3, false), (0, 2, false)]);
    }

    #[test]
    fn a_break_gets_a_block_around_the_whole_loop() {
        assert_eq!(scopes(&[(2, 4), (3, 1)]), [(1, 4, false), (1, 4, true)]);
    }
}
