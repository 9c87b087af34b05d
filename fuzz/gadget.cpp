// Gadget's formats 1 and 2. What is read is valid, and has a G to run with.
#include "target.hpp"

#include <nbody/files/gadget/binary.hpp>
#include <nbody/files/gadget/snapshot.hpp>
#include <nbody/files/units.hpp>

#include <sstream>

void fuzz(std::string_view bytes) {
    using namespace nbody;
    const Source source{"input", 1 << 28};
    const auto bodies = unless_refused([&] {
        auto part = binary_part(source, std::make_unique<std::istringstream>(std::string{bytes}));
        return read_snapshot(source, std::move(part), open_binary_part, [](std::string_view) {});
    });
    if (!bodies) return;

    require(has_whole_gadget_header(bytes), "it is recognised by its content");
    require(bodies->ids.size() == bodies->all.size() &&
                bodies->gadget_types.size() == bodies->all.size(),
            "each body has an ID and a type");
    for (const Body& body : bodies->all) require(!why_invalid(body), "each body is valid");
    require(g_of_snapshot(*bodies, std::nullopt).value > 0, "G is positive");
}
