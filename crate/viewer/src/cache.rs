use macroquad::miniquad::{
    Bindings, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, PassAction,
    Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderMeta, ShaderSource,
    TextureParams, UniformBlockLayout, VertexAttribute, VertexFormat,
};
use macroquad::prelude::UVec2;

const VERTEX: &str = "#version 100
attribute vec2 corner;
varying vec2 uv;
void main() { uv = corner; gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0); }";

const FRAGMENT: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D Kept;
void main() { gl_FragColor = texture2D(Kept, uv); }";

/// A picture kept in a texture as large as the screen.
pub struct Cache {
    target: Option<(RenderPass, UVec2)>,
    pipeline: Pipeline,
    bindings: Bindings,
}

impl Cache {
    pub fn new(gpu: &mut dyn RenderingBackend) -> Self {
        let uniforms = UniformBlockLayout { uniforms: Vec::new() };
        let meta = ShaderMeta { images: vec!["Kept".into()], uniforms };
        let shader = (gpu
            .new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta))
        .expect("the shaders are plain GLSL ES 1.00");
        let attributes = [VertexAttribute::new("corner", VertexFormat::Float2)];
        let pipeline = gpu.new_pipeline(
            &[BufferLayout::default()],
            &attributes,
            shader,
            PipelineParams::default(),
        );

        // One triangle that covers the screen.
        let corners = BufferSource::slice(&[0f32, 0.0, 2.0, 0.0, 0.0, 2.0]);
        let indices = BufferSource::slice(&[0u16, 1, 2]);
        let bindings = Bindings {
            vertex_buffers: vec![gpu.new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                corners,
            )],
            index_buffer: gpu.new_buffer(BufferType::IndexBuffer, BufferUsage::Immutable, indices),
            images: Vec::new(),
        };
        Self { target: None, pipeline, bindings }
    }

    /// The pass that draws into it, at this size in pixels.
    pub fn pass(&mut self, gpu: &mut dyn RenderingBackend, size: UVec2) -> RenderPass {
        match self.target {
            Some((pass, old_size)) if old_size == size => return pass,
            Some((pass, _)) => gpu.delete_render_pass(pass), // and its texture
            None => {}
        }
        let texture = gpu.new_render_texture(TextureParams {
            width: size.x,
            height: size.y,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..Default::default()
        });
        self.bindings.images = vec![texture];
        self.target.insert((gpu.new_render_pass(texture, None), size)).0
    }

    pub fn copy_to_screen(&self, gpu: &mut dyn RenderingBackend) {
        gpu.begin_default_pass(PassAction::Nothing);
        gpu.apply_pipeline(&self.pipeline);
        gpu.apply_bindings(&self.bindings);
        gpu.draw(0, 3, 1);
        gpu.end_render_pass();
    }
}
