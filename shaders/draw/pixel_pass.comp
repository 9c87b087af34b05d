// The compute `main` of a PixelPass. It is appended to a shader that defines `shade`.
// FORMAT is the target's image format.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, FORMAT) uniform image2D target;
uniform vec4 pass_viewport; // x, y, width and height.
uniform vec4 pass_pixels;   // The first, and the one past the last.
uniform int pass_blend;     // A gl::Blend: none, over, add or display.

void main() {
    ivec2 pixel = ivec2(pass_pixels.xy) + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(pass_pixels.zw)))) return;
    vec4 colour = shade((vec2(pixel) + 0.5 - pass_viewport.xy) / pass_viewport.zw);
    float kept = pass_blend == 0 ? 0.0 : pass_blend == 2 ? 1.0 : 1 - colour.a;
    if (pass_blend == 3) colour.a = -colour.a;
    if (kept != 0.0) colour += imageLoad(target, pixel) * kept;
    imageStore(target, pixel, colour);
}
