#version 100
// Coverage from signed distances, in pixels. The modes and their measures are set in mesher.rs.
precision highp float;

uniform sampler2D Lettering;

varying vec4 colour;
varying vec4 measures;
varying vec2 local;
varying vec3 place;

float inside(float depth) {
    return clamp(depth + 0.5, 0.0, 1.0);
}

// How far a value is from the nearest multiple of a period.
float offBeat(float value, float period) {
    return abs(fract(value / period + 0.5) - 0.5) * period;
}

void main() {
    float mode = place.z;
    float measure = measures.w;
    vec2 corner = abs(local) - measures.xy + measures.z;
    float depth = measures.z - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float cover = inside(depth);

    if (mode < 0.5) {
        // solid
    } else if (mode < 1.5) { // outline
        cover -= inside(depth - measure);
    } else if (mode < 2.5) { // soft
        cover = smoothstep(-measure, measure, depth);
    } else if (mode < 3.5) { // dashed
        cover *= inside(0.27 * measure - offBeat(local.x + measures.x - 0.27 * measure, measure));
    } else if (mode < 4.5) { // paved
        float joint = min(offBeat(place.x, measure), offBeat(place.y, measure));
        vec2 slab = floor(place.xy / measure);
        cover *= max(inside(0.018 * measure - joint), 0.56 * fract((slab.x + slab.y) / 2.0));
    } else if (mode < 5.5) { // striped
        cover *= inside(0.1 * measure - offBeat(0.70711 * (place.x + place.y), measure));
    } else if (mode < 6.5) { // triangle
        cover = inside(min(measures.x, min(measures.y, measures.z)));
    } else if (mode < 7.5) { // beam
        float spent = length(local) / measure;
        cover = inside(measure - length(local)) * (1.0 - 0.58 * spent);
    } else { // text, which has its colour already
        gl_FragColor = texture2D(Lettering, local) * colour.a;
        return;
    }
    gl_FragColor = colour * cover;
}
