//! The random numbers that the runner's library gives on Linux, so that seeded programs agree.

/// The 32-bit Mersenne Twister.
pub(super) struct Twister {
    state: Box<[u32; WORDS]>,
    next: usize,
}

const WORDS: usize = 624;
const RANGE: u64 = 1 << 32;

impl Twister {
    pub(super) fn new(seed: u32) -> Self {
        let mut state = Box::new([seed; WORDS]);
        for index in 1..WORDS {
            let last = state[index - 1];
            state[index] =
                (last ^ last >> 30).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        Self { state, next: 0 }
    }

    fn word(&mut self) -> u64 {
        let ahead = |distance| self.state[(self.next + distance) % WORDS];
        let joined = ahead(0) & 0x8000_0000 | ahead(1) & 0x7FFF_FFFF;
        let mut word = ahead(397) ^ joined >> 1 ^ ((joined & 1) * 0x9908_B0DF);
        self.state[self.next] = word;
        self.next = (self.next + 1) % WORDS;
        word ^= word >> 11;
        word ^= word << 7 & 0x9D2C_5680;
        word ^= word << 15 & 0xEFC6_0000;
        (word ^ word >> 18).into()
    }

    /// A number from 0 up to and including `most`.
    pub(super) fn up_to(&mut self, most: u64) -> u64 {
        loop {
            if most < RANGE {
                let scaled = self.word() * (most + 1);
                if scaled % RANGE >= RANGE % (most + 1) {
                    return scaled / RANGE;
                }
            } else {
                let number = self.up_to(most / RANGE) * RANGE + self.word();
                if number <= most {
                    return number;
                }
            }
        }
    }

    /// Swaps each item with one that is not after it, drawing for two at once where a word allows.
    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        let count = items.len() as u64;
        let in_pairs = count.saturating_mul(count) < RANGE;
        let mut index = 1;
        while index < count {
            if in_pairs && (count - index).is_multiple_of(2) {
                let both = self.up_to((index + 1) * (index + 2) - 1);
                items.swap(index as usize, (both / (index + 2)) as usize);
                items.swap(index as usize + 1, (both % (index + 2)) as usize);
                index += 2;
            } else {
                items.swap(index as usize, self.up_to(index) as usize);
                index += 1;
            }
        }
    }
}
