// The driver layer: a class for each CUDA object. It needs the toolkit's headers.
#pragma once

#include <baton/cuda/choose.hpp>
#include <baton/cuda/compiler.hpp>
#include <baton/cuda/copy.hpp>
#include <baton/cuda/event.hpp>
#include <baton/cuda/exportable.hpp>
#include <baton/cuda/graph.hpp>
#include <baton/cuda/module.hpp>
#include <baton/cuda/texture.hpp>
#include <baton/cuda/typed_memory.hpp>
