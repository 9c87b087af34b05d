// Text tables of bodies. Anything after a NUL byte is the value of --columns.
#include "target.hpp"

#include <nbody/files/table.hpp>

#include <algorithm>

namespace {

using namespace nbody;

Bodies read(std::string_view bytes) {
    const Index end = bytes.find('\0');
    std::optional<Columns> given;
    if (end != std::string_view::npos) given = columns_from_option(bytes.substr(end + 1));
    return read_table({"input", 1 << 28}, bytes.substr(0, end), given, [](std::string_view) {});
}

bool same(const Bodies& a, const Bodies& b) {
    return std::ranges::equal(a.all, b.all, {}, quantities_of, quantities_of);
}

} // namespace

void fuzz(std::string_view bytes) {
    const auto bodies = unless_refused([&] { return read(bytes); });
    if (!bodies) return;

    const baton::Path copy = scratch_file("copy.csv");
    write_csv(copy, *bodies);
    require(same(read(baton::read_file(copy, 1 << 28)), *bodies), "a copy holds the same bodies");
}
