// Settings files.
#include "target.hpp"

#include <baton/app/settings.hpp>

#include <algorithm>

void fuzz(std::string_view bytes) {
    using namespace baton;
    const Path file = scratch_file("settings.ini");
    write_file(file, bytes);
    auto settings = unless_refused([&] { return read_settings(file); });
    if (!settings) return;

    for (auto& [name, setting] : *settings) setting.used = true;
    const Path copy = scratch_file("copy.ini");
    write_settings(copy, *settings);
    const auto same = [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.value == b.second.value;
    };
    require(std::ranges::equal(read_settings(copy), *settings, same),
            "saved settings read back the same");
}
