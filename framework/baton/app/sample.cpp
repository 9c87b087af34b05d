#include <baton/app/sample.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace baton {

void Setup::save(const Path& path) const {
    Settings settings = to_settings();
    settings.emplace("seed", Setting{.value = std::to_string(seed()), .used = seed() != 1});
    write_settings(path, settings);
}

void Setup::set_aside(const Words& names, std::string_view reason) {
    Words given;
    for (const std::string& name : names) {
        Parameter& parameter = named(name);
        parameter.options.shown = false;
        if (parameter.given) given.push_back(name);
    }
    if (given.empty()) return;
    const std::span others = std::span{given}.first(given.size() - 1);
    notify(others.empty() ? fmt::format("{}, so {} is not used", reason, given.back())
                          : fmt::format("{}, so {} and {} are not used", reason,
                                        fmt::join(others, ", "), given.back()));
}

} // namespace baton
