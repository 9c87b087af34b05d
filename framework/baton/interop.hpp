// Sharing with GL and drawing, in any GL context: the target baton::interop.
#pragma once

#include <baton/compute.hpp>
#include <baton/draw/canvas.hpp>
#include <baton/gl/headless.hpp>
#include <baton/interop/mapping.hpp>
