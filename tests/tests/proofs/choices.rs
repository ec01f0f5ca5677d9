//! A source of decisions, which makes one piece of code enumerate its results or sample them.

use fastrand::Rng;

pub(crate) enum Choices {
    /// An odometer: what was taken and how much was on offer at each decision of this round.
    Every {
        path: Vec<(usize, usize)>,
        next: usize,
    },
    Random(Rng),
}

impl Choices {
    /// All that `make` gives, over every sequence of decisions.
    pub(crate) fn every<T>(
        mut make: impl FnMut(&mut Self) -> Option<T>,
    ) -> impl Iterator<Item = T> {
        let mut pending = Some(Vec::new());
        let rounds = std::iter::from_fn(move || {
            let mut choices = Self::Every { path: pending.take()?, next: 0 };
            let made = make(&mut choices);
            if let Self::Every { mut path, .. } = choices
                && let Some(last) = path.iter().rposition(|&(taken, count)| taken + 1 < count)
            {
                path.truncate(last + 1);
                path[last].0 += 1;
                pending = Some(path);
            }
            Some(made)
        });
        rounds.flatten()
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        match self {
            Self::Random(rng) => rng.usize(..count),
            Self::Every { path, next } => {
                if *next == path.len() {
                    path.push((0, count));
                }
                *next += 1;
                path[*next - 1].0
            }
        }
    }

    pub(crate) fn among<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.below(items.len())])
    }

    pub(crate) fn is_random(&self) -> bool {
        matches!(self, Self::Random(_))
    }

    /// True once in so many samples, and never in an enumeration.
    pub(crate) fn rarely(&mut self, one_in: usize) -> bool {
        self.is_random() && self.below(one_in) == 0
    }
}
