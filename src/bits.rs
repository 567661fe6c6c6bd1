//! Bitsets as slices of words, lowest bit first.

/// The places of the set bits of `word`, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(place)
        },
    )
}

/// The places of the set bits of all `words`, ascending.
#[inline]
pub(crate) fn all_ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words
        .into_iter()
        .enumerate()
        .flat_map(|(index, word)| ones(word).map(move |bit| index * 64 + bit))
}

/// A word with its lowest `count` bits set, or all of them from 64 up.
#[inline(always)]
pub(crate) fn lowest(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

#[inline(always)]
pub(crate) fn get(words: &[u64], place: usize) -> bool {
    words[place / 64] >> (place % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn set(words: &mut [u64], place: usize) {
    words[place / 64] |= 1 << (place % 64);
}

/// The 64 bits from `place` up. The word after the one that holds `place` must exist.
#[inline(always)]
pub(crate) fn window(words: &[u64], place: usize) -> u64 {
    let pair = &words[place / 64..place / 64 + 2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (place % 64)) as u64
}

#[inline(always)]
pub(crate) fn count(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}
