// Tipsy files. What is read can be written, and reads back the same.
#include "target.hpp"

#include <nbody/files/files.hpp>
#include <nbody/files/tipsy.hpp>

#include <algorithm>

void fuzz(std::string_view bytes) {
    using namespace nbody;
    if (!is_tipsy(bytes)) return;
    const auto bodies = unless_refused([&] { return read_tipsy({"input", 1 << 28}, bytes); });
    if (!bodies) return;

    const baton::Path copy = scratch_file("copy.tipsy");
    write_tipsy(copy, *bodies, 0);
    const Bodies again = read_bodies(copy);
    require(std::ranges::equal(again.all, bodies->all, {}, quantities_of, quantities_of) &&
                std::ranges::equal(again.all, bodies->all, {}, &Body::kind, &Body::kind) &&
                again.time == bodies->time && again.tipsy_fields == bodies->tipsy_fields,
            "a copy holds the same bodies");
}
