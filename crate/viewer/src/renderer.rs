//! Draws a picture with macroquad's batcher.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, PassAction, RenderPass, RenderingBackend, window,
};
use macroquad::prelude::*;
use skulk_scene::{Backdrop, Colour, Shapes};

use crate::cache::Cache;
use crate::glide::Glide;
use crate::lettering;
use crate::mesher::{Mesher, Quad};
use crate::view::View;

/// Few enough for 16-bit indices.
const QUADS_PER_CALL: usize = 2048;

/// What to draw.
#[derive(Default)]
pub struct Picture {
    pub backdrop: Vec<f32>,
    pub backdrop_is_new: bool,
    pub shapes: Vec<f32>,
    pub glide: Glide,
    pub view: View,
}

pub struct Renderer {
    gpu: Box<dyn RenderingBackend>,
    batcher: QuadGl,
    pipeline: GlPipeline,
    /// Most of the pixels are the backdrop's, and copying them is far cheaper than shading them.
    backdrop: Cache,
    /// The view and the screen that the cached backdrop was drawn for.
    cached_for: Option<(View, Vec2)>,
}

impl Renderer {
    pub fn new() -> Self {
        let mut gpu = window::new_rendering_backend();
        let mut batcher = QuadGl::new(&mut *gpu, 4 * QUADS_PER_CALL, 6 * QUADS_PER_CALL);
        let source = ShaderSource::Glsl {
            vertex: include_str!("shape.vert"),
            fragment: include_str!("shape.frag"),
        };
        let behind = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, behind));
        let params = PipelineParams { color_blend, ..Default::default() };
        let uniforms = vec![
            UniformDesc::new("Origin", UniformType::Float2),
            UniformDesc::new("Lettering", UniformType::Int1),
        ];
        let pipeline = (batcher.make_pipeline(&mut *gpu, source, params, uniforms, Vec::new()))
            .expect("the shaders are plain GLSL ES 1.00");
        // The batcher takes a texture only through `macroquad::Window`, so the page binds this one.
        batcher.set_uniform(pipeline, "Lettering", lettering::TEXTURE_UNIT);
        batcher.pipeline(Some(pipeline));
        Self { backdrop: Cache::new(&mut *gpu), cached_for: None, gpu, batcher, pipeline }
    }

    pub fn render(&mut self, picture: &mut Picture) {
        let (view, screen) = (picture.view, Vec2::from(window::screen_size()));
        let has_moved = self.cached_for.replace((view, screen)) != Some((view, screen));
        if std::mem::take(&mut picture.backdrop_is_new) || has_moved {
            let pass = Some(self.backdrop.pass(&mut *self.gpu, screen.as_uvec2()));
            let [red, green, blue] = Colour::Void.rgb(view.theme).map(|it| f32::from(it) / 255.0);
            self.gpu.begin_pass(pass, PassAction::clear_color(red, green, blue, 1.0));
            self.gpu.end_render_pass();
            self.draw_shapes(pass, Backdrop::read(&picture.backdrop).shapes, picture, screen);
        }
        self.backdrop.copy_to_screen(&mut *self.gpu);
        self.draw_shapes(None, Shapes::read(&picture.shapes), picture, screen);
        self.gpu.commit_frame();
    }

    fn draw_shapes(
        &mut self,
        pass: Option<RenderPass>,
        shapes: Shapes,
        picture: &Picture,
        screen: Vec2,
    ) {
        let (batcher, view) = (&mut self.batcher, picture.view);
        batcher.render_pass(pass);
        batcher.set_uniform(self.pipeline, "Origin", view.origin);
        let emit = |quad: Quad| batcher.geometry(&quad, &[0, 1, 2, 0, 2, 3]);
        let mut mesher = Mesher::new(view, screen, &picture.glide, lettering::print, emit);
        shapes.for_each(|shape| mesher.add(shape));
        batcher.draw(
            &mut *self.gpu,
            Mat4::orthographic_rh_gl(0.0, screen.x, screen.y, 0.0, -1.0, 1.0),
        );
    }
}
