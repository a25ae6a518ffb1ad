//! Where things are shown between one scene and the next.

use macroquad::prelude::Vec2;
use skulk_scene::{Form, Shapes};

/// In tiles. What has gone further than this was put there, and did not walk.
const LONGEST_STRIDE: f32 = 1.5;
/// Movers with higher ids jump.
const MOST_MOVERS: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Track {
    at: Vec2,
    /// From there to where it was shown as the scene arrived.
    back: Vec2,
}

#[derive(Default)]
pub struct Glide {
    /// By id.
    tracks: Vec<Option<Track>>,
    /// The share of its way that each mover has still to go.
    pub lag: f32,
}

impl Glide {
    /// Takes in a new scene, and says whether anything has moved.
    pub fn arrive(&mut self, shapes: Shapes) -> bool {
        let (mut tracks, mut has_moved) = (Vec::new(), false);
        for shape in shapes {
            let (Form::Mover { id: Some(id), at } | Form::Stamped { id: Some(id), at, .. }) =
                shape.form
            else {
                continue;
            };
            let (index, at) = (id as usize, Vec2::from(at));
            if index >= MOST_MOVERS {
                continue;
            }
            let back = self.track(id).map(|old| old.at + old.back * self.lag - at);
            let back = back.filter(|back| back.length() <= LONGEST_STRIDE).unwrap_or(Vec2::ZERO);
            has_moved |= back != Vec2::ZERO;
            tracks.resize(tracks.len().max(index + 1), None);
            tracks[index] = Some(Track { at, back });
        }
        self.tracks = tracks;
        has_moved
    }

    /// From where a mover is to where it is shown, in tiles.
    pub fn offset(&self, id: Option<u32>) -> Vec2 {
        id.and_then(|id| self.track(id)).map_or(Vec2::ZERO, |track| track.back * self.lag)
    }

    /// Where each mover is shown.
    pub fn places(&self) -> impl Iterator<Item = Vec2> {
        self.tracks.iter().flatten().map(|track| track.at + track.back * self.lag)
    }

    fn track(&self, id: u32) -> Option<Track> {
        *self.tracks.get(id as usize)?
    }
}

#[cfg(test)]
mod tests {
    use skulk_scene::{Layer, Scene};

    use super::*;

    fn arrive(glide: &mut Glide, id: u32, x: f32) -> bool {
        let mut layer = Layer::default();
        layer.moving(id, [x, 0.0], |_| {});
        glide.arrive(Shapes::read(&Scene::new([0.0; 2], 0, None, |_| {}, layer).shapes))
    }

    #[test]
    fn a_mover_goes_on_from_where_it_was_shown() {
        let mut glide = Glide::default();
        assert!(!arrive(&mut glide, 3, 1.0));
        assert!(arrive(&mut glide, 3, 2.0));
        glide.lag = 0.25;
        assert_eq!((glide.offset(Some(3)).x, glide.offset(None).x), (-0.25, 0.0));
        arrive(&mut glide, 3, 3.0);
        glide.lag = 1.0;
        assert_eq!(glide.offset(Some(3)).x, -1.25);
    }

    #[test]
    fn what_stands_leaps_or_was_away_does_not_glide() {
        let mut glide = Glide::default();
        let steps = [(0, 1.0), (0, 1.0), (0, 9.0), (1, 9.5), (0, 9.5)];
        assert_eq!(steps.map(|(id, x)| arrive(&mut glide, id, x)), [false; 5]);
    }
}
