// Goes before a fragment shader, to make a compute shader of it. FORMAT is the target's.
layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, FORMAT) uniform image2D target;
uniform int blend; // None, over or add.

bool begin_pixel(out vec2 place) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(target);
    place = (vec2(pixel) + 0.5) / vec2(size);
    return all(lessThan(pixel, size));
}

void end_pixel(vec4 result) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (blend != 0) result += imageLoad(target, pixel) * (blend == 1 ? 1 - result.a : 1.0);
    imageStore(target, pixel, result);
}

// The fragment shader's input and output become plain variables.
#define in
#define out
#define main shade
