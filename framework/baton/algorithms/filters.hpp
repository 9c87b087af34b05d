// Image filters on 8-bit or 16-bit RGBA with straight alpha: see docs/reference/filter-library.md.
#pragma once

#include <baton/algorithms/filters/chain.hpp>
#include <baton/algorithms/filters/filter.hpp>
