//! The wasm for the steps that read the subject.

use super::function::{BEGIN, BOUND, CHARACTER, CURSOR, END, OTHER, POSITION, Scope, VECTOR, Writer};
use super::module::SET_CONTAINS;
use crate::Outcome;
use crate::plan::Direction::{self, Backward, Forward};
use crate::plan::{Class, Encoding, High, Label, Landmark, Operand, Slot, end_of, start_of};
use crate::set::CharSet;
use emit::at;

/// Up to this many ranges are compared, in place of a load from a table.
const MOST_COMPARED: usize = 2;
/// Above Latin-1 the alternative is a call.
const MOST_COMPARED_HIGH: usize = 12;

const LEAD_SURROGATE: i32 = 0xD800;
const TRAIL_SURROGATE: i32 = 0xDC00;

fn edge(side: Direction) -> u32 {
    if side == Forward { END } else { BEGIN }
}

impl Writer {
    /// The distance that this many units cover, in bytes.
    fn stride(&self, direction: Direction, units: u32) -> i32 {
        (units * self.encoding.unit_size()) as i32 * if direction == Forward { 1 } else { -1 }
    }

    fn advance(&mut self, direction: Direction, units: u32) {
        let stride = self.stride(direction, units);
        self.op().local_get(POSITION).i32_const(stride).i32_add().local_set(POSITION);
    }

    /// Replaces an address by the unit this many further on.
    fn load(&mut self, index: u32) {
        match self.encoding {
            Encoding::Latin1 => _ = self.op().i32_load8_u(at(index)),
            Encoding::Units | Encoding::Pairs => _ = self.op().i32_load16_u(at(2 * index)),
        }
    }

    fn load_beside(&mut self, side: Direction) {
        self.op().local_get(POSITION);
        if side == Backward {
            let stride = self.stride(Backward, 1);
            self.op().i32_const(stride).i32_add();
        }
        self.load(0);
    }

    /// Leaves how many bytes of the subject are on that side.
    fn room(&mut self, side: Direction) {
        let (high, low) = if side == Forward { (END, POSITION) } else { (POSITION, BEGIN) };
        self.op().local_get(high).local_get(low).i32_sub();
    }

    pub fn is_at_edge(&mut self, side: Direction) {
        self.op().local_get(POSITION).local_get(edge(side)).i32_eq();
    }

    /// Leaves 0 at the edge of the subject, and otherwise what `test` makes of the unit on that side.
    fn test_beside(&mut self, side: Direction, test: impl FnOnce(&mut Writer)) {
        self.is_at_edge(side);
        self.if_value();
        self.op().i32_const(0).else_();
        self.load_beside(side);
        test(self);
        self.end();
    }

    pub fn is_beside(&mut self, side: Direction, class: &Class) {
        self.test_beside(side, |writer| writer.is_member(class));
    }

    fn is_inside_pair(&mut self) {
        self.test_beside(Forward, |writer| {
            writer.op().i32_const(0xFC00).i32_and().i32_const(TRAIL_SURROGATE).i32_eq();
            writer.if_value();
            writer.test_beside(Backward, |writer| {
                writer.op().i32_const(0xFC00).i32_and().i32_const(LEAD_SURROGATE).i32_eq();
            });
            writer.op().else_().i32_const(0);
            writer.end();
        });
    }

    /// Leaves whether `CHARACTER` is in one of the ranges.
    fn is_in_ranges(&mut self, ranges: &[(u32, u32)]) {
        if ranges.is_empty() {
            self.op().i32_const(0);
        }
        for (index, &(first, last)) in ranges.iter().enumerate() {
            self.op().local_get(CHARACTER).i32_const(first as i32);
            match last - first {
                0 => _ = self.op().i32_eq(),
                span => _ = self.op().i32_sub().i32_const(span as i32).i32_le_u(),
            }
            if index > 0 {
                self.op().i32_or();
            }
        }
    }

    /// Replaces a character by whether it is in the class.
    fn is_member(&mut self, class: &Class) {
        self.op().local_set(CHARACTER);
        if let Some(ranges) = class.ranges() {
            let last = self.encoding.last_character();
            let (inside, outside) = (ranges.clipped(0, last), ranges.complement().clipped(0, last));
            if inside.as_slice().len() <= outside.as_slice().len().min(MOST_COMPARED) {
                return self.is_in_ranges(inside.as_slice());
            } else if outside.as_slice().len() <= MOST_COMPARED {
                self.is_in_ranges(outside.as_slice());
                self.op().i32_eqz();
                return;
            }
        }
        let table = self.constants.table(class);
        if self.encoding == Encoding::Latin1 {
            self.op().local_get(CHARACTER).i32_load8_u(at(table));
            return;
        }
        self.op().local_get(CHARACTER).i32_const(0xFF).i32_le_u();
        self.if_value();
        self.op().local_get(CHARACTER).i32_load8_u(at(table)).else_();
        match &class.high {
            High::None => _ = self.op().i32_const(0),
            High::All => _ = self.op().i32_const(1),
            High::Some(CharSet::Listed(ranges)) if ranges.as_slice().len() <= MOST_COMPARED_HIGH => {
                self.is_in_ranges(ranges.as_slice());
            }
            High::Some(set) => {
                let set = self.constants.set(set);
                self.op().i32_const(set as i32).local_get(CHARACTER).call(SET_CONTAINS);
            }
        }
        self.end();
    }

    /// Moves over one character, which must be there.
    pub fn pass_character(&mut self, direction: Direction) {
        self.advance(direction, 1);
        if self.encoding == Encoding::Pairs {
            self.is_inside_pair();
            self.if_();
            self.advance(direction, 1);
            self.end();
        }
    }

    /// Moves over one character, which must be there, and leaves its code point.
    fn read_code_point(&mut self, direction: Direction) {
        self.load_beside(direction);
        self.op().local_set(CHARACTER);
        self.advance(direction, 1);
        self.is_inside_pair();
        self.if_value();
        self.load_beside(Backward);
        self.op().i32_const(10).i32_shl();
        self.load_beside(Forward);
        self.op().i32_add().i32_const(0x10000 - (LEAD_SURROGATE << 10) - TRAIL_SURROGATE).i32_add();
        self.advance(direction, 1);
        self.op().else_().local_get(CHARACTER);
        self.end();
    }

    pub fn units(&mut self, classes: &[Class], direction: Direction, fail: Label) {
        let count = classes.len() as u32;
        let size = self.stride(Forward, count);
        self.room(direction);
        self.op().i32_const(size).i32_lt_u();
        self.jump_if(fail);
        if direction == Backward {
            self.advance(Backward, count);
        }
        for (index, class) in (0..).zip(classes) {
            self.op().local_get(POSITION);
            self.load(index);
            self.is_member(class);
            self.op().i32_eqz();
            self.jump_if(fail);
        }
        if direction == Forward {
            self.advance(Forward, count);
        }
    }

    pub fn code_point(&mut self, class: &Class, direction: Direction, fail: Label) {
        self.is_at_edge(direction);
        self.jump_if(fail);
        self.read_code_point(direction);
        self.is_member(class);
        self.op().i32_eqz();
        self.jump_if(fail);
    }

    pub fn skip(&mut self, class: &Class, direction: Direction, limit: Option<u32>) {
        if !class.may_overlap(&Class::EVERYTHING) {
            return;
        }
        self.op().local_get(edge(direction));
        if let Some(limit) = limit {
            let (stride, size) = (self.stride(direction, limit), self.stride(Forward, limit));
            self.op().local_get(POSITION).i32_const(stride).i32_add();
            self.room(direction);
            self.op().i32_const(size).i32_lt_u().select();
        }
        self.op().local_set(BOUND);

        let done = self.block();
        let stops: Vec<u8> = (0..=0xFF).filter(|&byte| !class.contains(u32::from(byte))).collect();
        let only_these_stop = self.encoding == Encoding::Latin1 || matches!(class.high, High::All);
        if only_these_stop && stops.is_empty() {
            self.op().local_get(BOUND).local_set(POSITION);
            return self.end();
        } else if only_these_stop && direction == Forward && stops.len() <= Class::MOST_RARE {
            self.skip_vectors(&stops, done);
        }
        let again = self.loop_();
        self.op().local_get(POSITION).local_get(BOUND).i32_eq();
        self.br_if(done);
        // Where everything above Latin-1 is a member, so is each half of a pair.
        if class.needs_decoding(self.encoding) && !matches!(class.high, High::All) {
            self.op().local_get(POSITION).local_set(CURSOR);
            self.read_code_point(direction);
            self.is_member(class);
            self.br_if(again);
            self.op().local_get(CURSOR).local_set(POSITION);
        } else {
            self.load_beside(direction);
            self.is_member(class);
            self.op().i32_eqz();
            self.br_if(done);
            self.advance(direction, 1);
            self.br(again);
        }
        self.end();
        self.end();
    }

    /// Moves on to the first position that is near enough to the next landmark. Leaves `no_match` if there is none.
    pub fn approach(&mut self, landmark: &Landmark, no_match: Scope) {
        let distance = self.stride(Forward, landmark.distance);
        self.op().local_get(POSITION).local_set(CURSOR);
        self.skip(&landmark.others, Forward, None);
        self.is_at_edge(Forward);
        self.br_if(no_match);
        self.op().local_get(POSITION).i32_const(distance).i32_sub().local_get(CURSOR);
        self.op().local_get(POSITION).local_get(CURSOR).i32_sub().i32_const(distance).i32_gt_u();
        self.op().select().local_set(POSITION);
    }

    /// Leaves `done` at the first of the stops, or falls through when fewer than sixteen bytes are left before `BOUND`.
    fn skip_vectors(&mut self, stops: &[u8], done: Scope) {
        let again = self.loop_();
        self.op().local_get(BOUND).local_get(POSITION).i32_sub().i32_const(16).i32_ge_u();
        self.if_();
        self.op().local_get(POSITION).v128_load(at(0)).local_set(VECTOR);
        for (index, &stop) in stops.iter().enumerate() {
            self.op().local_get(VECTOR).i32_const(stop.into());
            match self.encoding {
                Encoding::Latin1 => _ = self.op().i8x16_splat().i8x16_eq(),
                Encoding::Units | Encoding::Pairs => _ = self.op().i16x8_splat().i16x8_eq(),
            }
            if index > 0 {
                self.op().v128_or();
            }
        }
        self.op().i8x16_bitmask().local_tee(OTHER);
        self.if_();
        self.op().local_get(POSITION).local_get(OTHER).i32_ctz().i32_add().local_set(POSITION);
        self.br(done);
        self.end();
        self.advance(Forward, 16 / self.encoding.unit_size());
        self.br(again);
        self.end();
        self.end();
    }

    pub fn give_back(&mut self, floor: Slot, follow: &Class, direction: Direction, fail: Label) {
        let again = self.loop_();
        self.operand(Operand::Slot(floor));
        self.op().local_get(POSITION).i32_eq();
        self.jump_if(fail);
        self.pass_character(direction.opposite());
        self.load_beside(direction);
        self.is_member(follow);
        self.op().i32_eqz();
        self.br_if(again);
        self.end();
    }

    /// <https://tc39.es/ecma262/#sec-backreference-matcher>
    pub fn back_reference(&mut self, group: u32, ignore_case: bool, direction: Direction, fail: Label) {
        let (near, far) = (Operand::Slot(start_of(group)), Operand::Slot(end_of(group)));
        self.operand(far);
        let done = self.if_();
        for (local, bound) in
            [CURSOR, BOUND].into_iter().zip(if direction == Forward { [near, far] } else { [far, near] })
        {
            self.operand(bound);
            self.op().local_set(local);
        }
        let (again, stride) = (self.loop_(), self.stride(direction, 1));
        self.op().local_get(CURSOR).local_get(BOUND).i32_eq();
        self.if_();
        if self.encoding == Encoding::Pairs {
            self.is_inside_pair();
            self.jump_if(fail);
        }
        self.br(done);
        self.end();

        self.is_at_edge(direction);
        self.jump_if(fail);
        self.load_beside(direction);
        self.op().local_tee(CHARACTER).local_get(CURSOR).i32_const(stride.min(0)).i32_add();
        self.load(0);
        self.op().local_tee(OTHER).i32_ne();
        if ignore_case {
            self.if_();
            self.require_same_letter(fail);
            self.end();
        } else {
            self.jump_if(fail);
        }
        self.advance(direction, 1);
        self.op().local_get(CURSOR).i32_const(stride).i32_add().local_set(CURSOR);
        self.br(again);
        self.end();
        self.end();
    }

    /// For `CHARACTER` and `OTHER`, which differ.
    fn require_same_letter(&mut self, fail: Label) {
        // Only Unicode's case folding relates ASCII to other characters, and to none in Latin-1.
        self.op().local_get(CHARACTER).i32_const(0x80).i32_ge_u().local_get(OTHER).i32_const(0x80).i32_ge_u();
        match self.encoding {
            Encoding::Pairs => _ = self.op().i32_or(),
            Encoding::Latin1 | Encoding::Units => _ = self.op().i32_and(),
        }
        self.if_();
        self.finish_with(Outcome::Undecided);
        self.end();
        self.op().local_get(CHARACTER).local_get(OTHER).i32_xor().i32_const(0x20).i32_ne();
        self.op()
            .local_get(CHARACTER)
            .i32_const(0x20)
            .i32_or()
            .i32_const(b'a'.into())
            .i32_sub()
            .i32_const(26)
            .i32_ge_u();
        self.op().i32_or();
        self.jump_if(fail);
    }
}
