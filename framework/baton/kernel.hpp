// All that a kernel can use. Compiles under host compilers, nvcc and NVRTC.
#pragma once

#include <baton/kernel/atomic.hpp>
#include <baton/kernel/define.hpp>
#include <baton/kernel/matrix.hpp>
#include <baton/kernel/random.hpp>
#include <baton/kernel/span.hpp>
#include <baton/kernel/surface.hpp>
#include <baton/kernel/texture.hpp>
