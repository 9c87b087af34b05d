// The CUDA half of docs/guide/porting.md, which knows nothing of Baton.
#include "escape_time.hpp"

namespace {

__global__ void escape_time(uchar4* pixels, int width, int height, int iterations) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const float2 c = make_float2(3.0f * x / width - 2, 2.0f * y / height - 1);
    float2 z = c;
    int n = 0;
    for (; n < iterations && z.x * z.x + z.y * z.y < 4; ++n)
        z = make_float2(z.x * z.x - z.y * z.y + c.x, 2 * z.x * z.y + c.y);
    pixels[y * width + x] = make_uchar4(n % 256, n / 4 % 256, n / 16 % 256, 255);
}

} // namespace

void render_mandelbrot(uchar4* pixels, int width, int height, int iterations) {
    const dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
    escape_time<<<grid, block>>>(pixels, width, height, iterations);
}
