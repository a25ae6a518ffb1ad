/// For the lists that each agent of a crowd has. Most are very short, and a `Vec` would make room for four items.
pub trait Sparing<T> {
    fn push_sparingly(&mut self, item: T);

    /// Like `clone_from`.
    fn copy_sparingly(&mut self, items: &[T])
    where
        T: Copy;
}

impl<T> Sparing<T> for Vec<T> {
    #[inline(always)]
    fn push_sparingly(&mut self, item: T) {
        if self.len() == self.capacity() {
            self.reserve_exact((self.len() / 2).max(1));
        }
        self.push(item);
    }

    #[inline]
    fn copy_sparingly(&mut self, items: &[T])
    where
        T: Copy,
    {
        self.clear();
        if !items.is_empty() {
            self.reserve_exact(items.len());
            self.extend_from_slice(items);
        }
    }
}
