// The compute `main` of a PixelPass. It is appended to a shader that defines `shade`.
// FORMAT is the target's image format.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, FORMAT) uniform image2D target;
uniform int blend; // A gl::Blend: none, over or add.

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 colour = shade((vec2(pixel) + 0.5) / vec2(size));
    if (blend != 0) colour += imageLoad(target, pixel) * (blend == 1 ? 1 - colour.a : 1.0);
    imageStore(target, pixel, colour);
}
