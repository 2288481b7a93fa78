//! Write-only slices, for output buffers that a C caller has not initialised.

#![expect(unsafe_code, reason = "this is the view of a C caller's memory")]

use std::mem::MaybeUninit;
use std::ops::{Index, IndexMut};
use std::slice::SliceIndex;

use bytemuck::Pod;

use crate::base::error::{Result, ensure};

/// A slice that can be written but not read, so its elements may be uninitialised.
///
/// It only ever stores initialised values, and being unsized it cannot be swapped with another.
/// That makes it sound to view an ordinary `&mut [T]` as one too; see [`AsOutput`].
#[repr(transparent)]
pub struct Output<T>([MaybeUninit<T>]);

/// A buffer that a function can write its result to: a slice, an array, a `Vec` or an [`Output`].
pub trait AsOutput<T> {
    /// The buffer as a write-only slice.
    fn as_output(&mut self) -> &mut Output<T>;
}

impl<T: Copy, B: AsMut<[T]> + ?Sized> AsOutput<T> for B {
    #[inline(always)]
    fn as_output(&mut self) -> &mut Output<T> {
        let slice = self.as_mut();
        // SAFETY: the slice is borrowed exclusively for as long as the result.
        unsafe { Output::from_raw_parts(slice.as_mut_ptr(), slice.len()) }
    }
}

impl<T> AsOutput<T> for Output<T> {
    #[inline(always)]
    fn as_output(&mut self) -> &mut Self {
        self
    }
}

impl<T: Copy> Output<T> {
    /// Views `length` elements at `pointer`, which need not be initialised.
    ///
    /// # Safety
    ///
    /// `pointer` is aligned, not null and valid for writing `length` elements, and nothing else
    /// accesses them during `'a`.
    #[inline(always)]
    pub unsafe fn from_raw_parts<'a>(pointer: *mut T, length: usize) -> &'a mut Self {
        // SAFETY: guaranteed by the caller. `MaybeUninit` accepts any contents.
        Self::wrap(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), length) })
    }

    #[inline(always)]
    fn wrap(elements: &mut [MaybeUninit<T>]) -> &mut Self {
        // SAFETY: `Self` is a transparent wrapper of this slice type.
        unsafe { &mut *(std::ptr::from_mut(elements) as *mut Self) }
    }

    /// The number of elements.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no elements.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The address of the first element.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }

    /// Writes every element from `source`, which must have the same length.
    #[inline(always)]
    pub fn copy_from_slice(&mut self, source: &[T]) {
        self.0.write_copy_of_slice(source);
    }

    /// Writes `values` from index 0 on, until either they or the elements run out.
    #[inline(always)]
    pub fn write_iter(&mut self, values: impl IntoIterator<Item = T>) {
        for (element, value) in self.0.iter_mut().zip(values) {
            element.write(value);
        }
    }

    /// Sets every element to `value`, and returns them as a slice that can also be read.
    #[inline(always)]
    pub fn fill(&mut self, value: T) -> &mut [T] {
        self.0.fill(MaybeUninit::new(value));
        // SAFETY: every element has just been written.
        unsafe { self.assume_init() }
    }

    /// The elements as a slice that can also be read.
    ///
    /// # Safety
    ///
    /// Every element has been written.
    #[inline(always)]
    pub(crate) unsafe fn assume_init(&mut self) -> &mut [T] {
        // SAFETY: guaranteed by the caller.
        unsafe { self.0.assume_init_mut() }
    }

    /// As [`slice::chunks_mut`].
    #[inline(always)]
    pub fn chunks_mut(&mut self, length: usize) -> impl Iterator<Item = &mut Self> {
        self.0.chunks_mut(length).map(Self::wrap)
    }

    /// As [`slice::as_chunks_mut`]: the chunks of `N` elements, and the remainder.
    #[inline(always)]
    pub fn split_chunks<const N: usize>(&mut self) -> (impl Iterator<Item = &mut Self>, &mut Self) {
        let (chunks, remainder) = self.0.as_chunks_mut::<N>();
        (chunks.iter_mut().map(|chunk| Self::wrap(chunk)), Self::wrap(remainder))
    }

    /// The same bytes as elements of type `U`, without any bytes that are left over at the end.
    #[inline(always)]
    pub fn cast<U: Pod>(&mut self) -> &mut Output<U>
    where
        T: Pod,
    {
        const { assert!(align_of::<U>() <= align_of::<T>()) };
        let length = size_of_val(self) / size_of::<U>();
        // SAFETY: these are the same bytes, aligned for `U`, and any bytes are valid for both types.
        unsafe { Output::from_raw_parts(self.as_mut_ptr().cast(), length) }
    }
}

impl<T, R: SliceIndex<[MaybeUninit<T>], Output = [MaybeUninit<T>]>> Index<R> for Output<T> {
    type Output = Self;

    #[inline(always)]
    fn index(&self, range: R) -> &Self {
        // SAFETY: `Self` is a transparent wrapper of this slice type.
        unsafe { &*(std::ptr::from_ref(&self.0[range]) as *const Self) }
    }
}

impl<T: Copy, R: SliceIndex<[MaybeUninit<T>], Output = [MaybeUninit<T>]>> IndexMut<R>
    for Output<T>
{
    #[inline(always)]
    fn index_mut(&mut self, range: R) -> &mut Self {
        Self::wrap(&mut self.0[range])
    }
}

/// Refuses a buffer `name` of `length` elements if it must hold more.
pub(crate) fn check_buffer(name: &str, length: usize, required_length: u64) -> Result<()> {
    ensure!(
        length as u64 >= required_length,
        Buffer,
        "`{name}` holds {length} elements, but must hold {required_length}"
    );
    Ok(())
}
