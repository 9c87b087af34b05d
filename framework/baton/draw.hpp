// The renderers of particles, in any GL context: see docs/guide/drawing.md.
#pragma once

#include <baton/draw/floor.hpp>
#include <baton/draw/smoke.hpp>
#include <baton/draw/spheres.hpp>
#include <baton/draw/splats.hpp>
#include <baton/draw/sprites.hpp>
