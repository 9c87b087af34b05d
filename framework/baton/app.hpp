// Samples, with a window, an overlay and a command line: the target baton::app.
#pragma once

#include <baton/app/sample.hpp>
#include <baton/app/widgets.hpp>
#include <baton/interop.hpp>
