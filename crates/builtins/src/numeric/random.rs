//! `Math.random`: xorshift128+, seeded and drawn from as V8 does, so that `--random-seed` gives Node's numbers.

use runtime::Vm;

/// V8 makes this many numbers at a time, and hands them out last first.
const BATCH: usize = 64;

#[derive(Default)]
struct Generator {
    /// Zero until the first draw.
    state: [u64; 2],
    batch: Vec<f64>,
}

runtime::impl_trace!(Generator {});

pub fn next(vm: &Vm) -> f64 {
    let mut generator = vm.state::<Generator>().write();
    loop {
        match generator.batch.pop() {
            Some(number) => return number,
            None => generator.refill(vm),
        }
    }
}

impl Generator {
    fn refill(&mut self, vm: &Vm) {
        if self.state == [0, 0] {
            let seed = if vm.options.random_seed == 0 { vm.host.random_seed() } else { vm.options.random_seed.into() };
            self.state = [scramble(seed), scramble(!seed)];
        }
        for _ in 0..BATCH {
            let [old, kept] = self.state;
            let shifted = old ^ old << 23;
            self.state = [kept, shifted ^ shifted >> 17 ^ kept ^ kept >> 26];
            self.batch.push((kept.wrapping_add(self.state[1]) >> 11) as f64 / (1u64 << 53) as f64);
        }
    }
}

/// The last step of MurmurHash3, which spreads a small seed over all the bits.
fn scramble(seed: u64) -> u64 {
    let fold = |bits: u64| bits ^ bits >> 33;
    fold(fold(fold(seed).wrapping_mul(0xFF51_AFD7_ED55_8CCD)).wrapping_mul(0xC4CE_B9FE_1A85_EC53))
}
