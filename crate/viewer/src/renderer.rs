//! All that touches the GPU.

use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use skulk_scene::{Backdrop, Colour, Shapes};

use crate::mesher::{Mesher, Quad};
use crate::view::View;

/// Fewer than fit in one of macroquad's draw calls, which takes 5,000 indices.
const QUADS_PER_MESH: usize = 800;

/// What to draw.
#[derive(Default)]
pub struct Picture {
    pub backdrop: Vec<f32>,
    pub backdrop_is_new: bool,
    pub shapes: Vec<f32>,
    pub view: View,
}

pub struct Renderer {
    material: Material,
    mesh: Mesh,
    /// Most of the pixels are the backdrop's, and copying them is far cheaper than shading them.
    cached_backdrop: Option<(RenderTarget, View)>,
}

impl Renderer {
    pub fn new() -> Self {
        let source = ShaderSource::Glsl {
            vertex: include_str!("shape.vert"),
            fragment: include_str!("shape.frag"),
        };
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
        let params = MaterialParams {
            pipeline_params: PipelineParams { color_blend, ..Default::default() },
            uniforms: vec![UniformDesc::new("Origin", UniformType::Float2)],
            textures: Vec::new(),
        };
        let material = load_material(source, params).expect("the shaders are plain GLSL ES 1.00");
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self { material, mesh, cached_backdrop: None }
    }

    pub fn draw(&mut self, picture: &mut Picture) {
        let (view, screen) = (picture.view, vec2(screen_width(), screen_height()));
        let cached = self.cached_backdrop.take().filter(|(old, _)| old.texture.size() == screen);
        let is_fresh = cached.as_ref().is_some_and(|(_, old)| *old == view);
        let target = cached.map_or_else(|| new_target(screen), |(target, _)| target);

        if std::mem::take(&mut picture.backdrop_is_new) || !is_fresh {
            set_camera(&pixel_camera(screen, Some(target.clone())));
            let [red, green, blue] = Colour::Void.rgb(view.theme);
            clear_background(Color::from_rgba(red, green, blue, u8::MAX));
            self.draw_shapes(Backdrop::read(&picture.backdrop).shapes, view, screen);
        }
        set_camera(&pixel_camera(screen, None));
        draw_texture(&target.texture, 0.0, 0.0, WHITE);
        self.draw_shapes(Shapes::read(&picture.shapes), view, screen);
        self.cached_backdrop = Some((target, view));
    }

    fn draw_shapes(&mut self, shapes: Shapes, view: View, screen: Vec2) {
        gl_use_material(&self.material);
        self.material.set_uniform("Origin", view.origin);
        let mut mesher = Mesher::new(view, screen, |quad| self.push(quad));
        shapes.for_each(|shape| mesher.add(shape));
        self.flush();
        gl_use_default_material();
    }

    #[inline]
    fn push(&mut self, quad: Quad) {
        let first = self.mesh.vertices.len() as u16;
        self.mesh.vertices.extend_from_slice(&quad);
        self.mesh.indices.extend_from_slice(&[
            first,
            first + 1,
            first + 2,
            first,
            first + 2,
            first + 3,
        ]);
        if self.mesh.vertices.len() == 4 * QUADS_PER_MESH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.mesh.vertices.is_empty() {
            draw_mesh(&self.mesh);
        }
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
    }
}

fn new_target(screen: Vec2) -> RenderTarget {
    let target = render_target(screen.x as u32, screen.y as u32);
    target.texture.set_filter(FilterMode::Nearest);
    target
}

fn pixel_camera(screen: Vec2, render_target: Option<RenderTarget>) -> Camera2D {
    Camera2D { target: screen / 2.0, zoom: 2.0 / screen, render_target, ..Default::default() }
}
