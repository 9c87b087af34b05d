// Scan, sort, compaction, reduction, and launches replayed as a graph: part of baton::compute.
#pragma once

#include <baton/algorithms/arrays.hpp>
#include <baton/algorithms/spatial_keys.hpp>
#include <baton/compute.hpp>
#include <baton/compute/replay.hpp>
