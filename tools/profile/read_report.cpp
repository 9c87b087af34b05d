#include "read_report.hpp"

#include "parse.hpp"

#include <baton/core/error.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace baton::tools {
namespace {

using Document = nlohmann::json;

/// `read_report` adds the file's name.
[[noreturn]] void throw_bad_key(std::string_view key, std::string_view problem) {
    throw Error{Errc::bad_input, "read", key, problem};
}

/// Reads and checks a member of an object. It may be absent only if there is a `fallback`.
template <class T>
T member(const Document& object, const char* key, std::optional<T> fallback = std::nullopt) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
        if (!fallback) throw_bad_key(key, "it is missing");
        return *fallback;
    }
    if constexpr (std::is_same_v<T, std::string>) {
        if (!found->is_string()) throw_bad_key(key, "it is not text");
        auto text = found->get<std::string>();
        // It will be shown on a terminal.
        std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
        return text;
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!found->is_boolean()) throw_bad_key(key, "it is neither true nor false");
        return found->get<bool>();
    } else {
        const double number = found->is_number() ? found->get<double>() : -1;
        if (number < 0 || number > 1e15 || double(T(number)) != number)
            throw_bad_key(key, std::is_integral_v<T> ? "it is not a whole number from 0 to 1e15"
                                                     : "it is not a number from 0 to 1e15");
        return T(number);
    }
}

const Document& list(const Document& object, const char* key) {
    static const Document none = Document::array();
    const auto found = object.find(key);
    if (found != object.end() && !found->is_array()) throw_bad_key(key, "it is not a list");
    return found == object.end() ? none : *found;
}

profile::Case case_of(const Document& json) {
    profile::Case what;
    auto route = member<std::string>(json, "route");
    constexpr std::string_view bare = "bare-";
    what.way.bare = route.starts_with(bare);
    const std::optional<Route> named = parse_route(route.substr(what.way.bare ? bare.size() : 0));
    if (!named) throw_bad_key("route", "it names none");
    what.way.route = *named;
    const auto latency = member<Index>(json, "latency_frames", *named == Route::exported ? 1 : 0);
    if (latency > max_latency) throw_bad_key("latency_frames", "it is more than any run allows");
    what.way.latency = int(latency);
    what.resource = parse_resource(member<std::string>(json, "resource"));
    what.direction = parse_direction(member<std::string>(json, "direction"));
    what.count = member<Index>(json, "count");
    if (what.count == 0 || what.count > max_resources)
        throw_bad_key("count", "no run has that many");
    what.batched = member<bool>(json, "batched", !what.way.bare);

    const auto bytes = member<Index>(json, "bytes");
    const Index elements = bytes / (what.resource ? what.resource->bytes() : 1);
    what.extent = {member<Index>(json, "width", elements), member<Index>(json, "height", 1)};
    if (bytes == 0 || what.extent.height > max_side || what.bytes() != bytes)
        throw_bad_key("bytes", "it does not fit the resource");
    return what;
}

profile::Result result_of(const Document& json) {
    const auto time = [&](const char* key) { return member<double>(json, key, 0); };
    const auto us = member<double>(json, "us");
    if (us < 1e-3) throw_bad_key("us", "no frame is that short");
    return {.what = case_of(json),
            .us = us,
            .p99_us = time("p99_us"),
            .noise = time("noise"),
            .latency_us = time("latency_us"),
            .cpu_blocked_us = time("cpu_blocked_us"),
            .extra_bytes = member<Index>(json, "extra_bytes", 0),
            .split = {time("map_us"), time("kernel_us"), time("unmap_us"), time("draw_us")},
            .frames = member<Index>(json, "frames", 0)};
}

} // namespace

profile::Report read_report(const Path& path) {
    const std::string text = read_file(path, Index{16} << 20);
    const auto failure = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read report", path.string(), cause};
    };
    Document json;
    try {
        json = Document::parse(text);
    } catch (const Document::exception& error) {
        const std::string_view message = error.what();
        throw failure(
            fmt::format("it is not JSON in UTF-8: {:.160}", message.substr(message.find(' ') + 1)));
    }
    if (!json.contains("driver") || !json.contains("results"))
        throw failure("it was not written by baton profile --json");

    std::string location;
    try {
        if (member<Index>(json, "format") != 1)
            throw_bad_key("format", "this version reads format 1");
        profile::Report report{.device = member<std::string>(json, "device"),
                               .driver = member<std::string>(json, "driver"),
                               .gl_renderer = member<std::string>(json, "gl_renderer"),
                               .window = member<bool>(json, "window", false),
                               .load = {member<double>(json, "added_kernel_us", 0),
                                        member<double>(json, "added_draw_us", 0)},
                               .complete = member<bool>(json, "complete", true)};
        for (const Document& limit : list(json, "limits"))
            report.limits.push_back(
                {member<std::string>(limit, "name"), member<double>(limit, "gb_per_s")});
        for (const Document& skipped : list(json, "skipped"))
            report.skipped.push_back({member<std::string>(skipped, "name"),
                                      member<std::string>(skipped, "reason"),
                                      member<bool>(skipped, "wrong", false)});
        if (list(json, "results").size() > profile::most_cases)
            throw_bad_key("results", "there are more than 10000");
        for (const Document& result : list(json, "results")) {
            location = fmt::format("result {}, ", report.results.size() + 1);
            report.results.push_back(result_of(result));
        }
        return report;
    } catch (const Error& error) {
        throw failure(fmt::format("{}\"{:.40}\": {}", location, error.object(), error.cause()));
    }
}

} // namespace baton::tools
