#version 100
attribute vec3 position; // z is the mode
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;

uniform mat4 Projection;
uniform vec2 Origin;

varying vec4 colour;
varying vec4 measures;
varying vec2 local;
varying vec3 place; // pixels from the world's origin, and the mode

void main() {
    gl_Position = Projection * vec4(position.xy, 0.0, 1.0);
    colour = vec4(color0.rgb / 255.0, 1.0) * color0.a / 255.0;
    measures = normal;
    local = texcoord;
    place = vec3(position.xy - Origin, position.z);
}
