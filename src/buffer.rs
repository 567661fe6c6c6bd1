//! Zeroed working memory that is cheap to touch for the first time.

use bytemuck::Pod;
use memmap2::MmapMut;
use std::ops::{Deref, DerefMut};

/// A zeroed slice. A large one asks for huge pages: from the system allocator, a fault for each
/// 4 KiB can cost more than the kernel that fills them.
#[derive(Debug)]
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Mapped(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Self {
        #[cfg(target_os = "linux")]
        {
            const HUGE_PAGE: usize = 2 << 20;
            let bytes = len * size_of::<T>();
            if bytes >= HUGE_PAGE / 2
                && let Ok(map) = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE))
                && map.advise(memmap2::Advice::HugePage).is_ok()
            {
                return Self::Mapped(map, bytes);
            }
        }
        Self::Heap(vec![T::zeroed(); len])
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len());
        copy.copy_from_slice(self);
        copy
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map, bytes) => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(map, bytes) => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}
