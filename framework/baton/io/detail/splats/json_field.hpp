#pragma once

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/kernel/vector.hpp>

#include <nlohmann/json.hpp>

namespace baton::detail {

/// Throws `bad_input`, with the line.
nlohmann::json parse_json(std::string_view text, const Path& path);

/// A value in a JSON file, which knows its place there: `means.mins[2]`. What asks for something
/// that it is not throws a `bad_input` that names the place.
class JsonField {
public:
    JsonField(const nlohmann::json& value, const Path& path, std::string place = {})
        : value_{value}, path_{path}, place_{std::move(place)} {}

    const nlohmann::json& value() const { return value_; }
    bool has(const char* key) const { return value_.contains(key) && !value_[key].is_null(); }
    JsonField member(const char* key) const;
    /// An item of an array, which must have `size` of them.
    JsonField item(Index index, Index size) const;

    /// It is finite.
    float number() const;
    Index whole_number(Index least, Index most) const;
    Vec3 vector() const;
    std::string text() const;

    /// `complaint` follows the place.
    Error error(std::string_view complaint) const;

private:
    const nlohmann::json& value_;
    const Path& path_;
    std::string place_;
};

} // namespace baton::detail
