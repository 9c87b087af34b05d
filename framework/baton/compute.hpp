// Kernels on CUDA or on CPU threads: the target baton::compute.
#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/compute/image.hpp>
#include <baton/core/error.hpp>
#include <baton/kernel.hpp>
