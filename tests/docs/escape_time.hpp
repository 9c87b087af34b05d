#pragma once

#include <vector_types.h>

/// Draws the Mandelbrot set in the default stream, and does not wait.
void render_mandelbrot(uchar4* pixels, int width, int height, int iterations);
