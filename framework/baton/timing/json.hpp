// Just enough JSON to write reports, without a heavy header.
#pragma once

#include <baton/core/files.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <variant>
#include <vector>

namespace baton {

/// `Json::object({{"name", "wave"}, {"us", 12.5}})`. Keys keep their order.
class Json {
public:
    using List = std::vector<Json>;
    using Object = std::vector<std::pair<std::string, Json>>;
    using Value =
        std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, List, Object>;

    Json() = default;
    Json(std::nullptr_t) {}
    Json(bool value) : value_(value) {}
    Json(double value) : value_(value) {}
    template <std::integral T> Json(T value) : value_(static_cast<std::int64_t>(value)) {}
    Json(std::string value) : value_(std::move(value)) {}
    Json(std::string_view value) : value_(std::string{value}) {}
    Json(const char* value) : value_(std::string{value}) {}
    Json(List values) : value_(std::move(values)) {}

    static Json object(Object members = {});

    /// Adds a member to an object, or replaces one. Throws `bad_argument` for any other value.
    void set(std::string_view key, Json value);
    const Value& value() const { return value_; }
    std::string text() const;

private:
    Value value_;
};

/// Writes an object with `"format": 1` before its members. The path "-" is standard output.
void write_report(const Path& path, const Json& report);

} // namespace baton
