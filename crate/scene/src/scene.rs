use crate::{Layer, Shapes, Xy};

/// One picture of a world, in a form that crosses to a page as typed arrays.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Changes whenever the backdrop does.
    pub backdrop_key: u32,
    /// The layer that rarely changes, or `None` if the caller has it already. It starts with the
    /// world's width and height; read it with [`Backdrop::read`].
    pub backdrop: Option<Vec<f32>>,
    /// The rest; read it with [`Shapes::read`].
    pub shapes: Vec<f32>,
}

impl Scene {
    /// Calls `backdrop` only if `key` is not the `known` one.
    pub fn new(
        size: Xy,
        key: u32,
        known: Option<u32>,
        backdrop: impl FnOnce(&mut Layer),
        shapes: Layer,
    ) -> Self {
        let backdrop = (known != Some(key)).then(|| {
            let mut layer = Layer(size.to_vec());
            backdrop(&mut layer);
            layer.0
        });
        Self { backdrop_key: key, backdrop, shapes: shapes.0 }
    }
}

pub struct Backdrop<'a> {
    /// The world reaches from the origin to here. A viewer fits this at first.
    pub size: Xy,
    pub shapes: Shapes<'a>,
}

impl<'a> Backdrop<'a> {
    pub fn read(numbers: &'a [f32]) -> Self {
        let (size, rest) = numbers.split_first_chunk().unwrap_or((&[0.0; 2], &[]));
        Self { size: *size, shapes: Shapes::read(rest) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Colour;

    #[test]
    fn a_known_backdrop_is_not_drawn_again() {
        let scene = Scene::new([4.0, 3.0], 7, Some(7), |_| unreachable!(), Layer::default());
        assert_eq!(scene.backdrop, None);
    }

    #[test]
    fn a_new_backdrop_carries_the_size_and_its_shapes() {
        let draw = |layer: &mut Layer| layer.disc([1.0, 1.0], 0.5, Colour::Red);
        let numbers = Scene::new([4.0, 3.0], 7, Some(6), draw, Layer::default()).backdrop.unwrap();
        let backdrop = Backdrop::read(&numbers);
        assert_eq!((backdrop.size, backdrop.shapes.count()), ([4.0, 3.0], 1));
    }
}
