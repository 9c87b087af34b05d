#include <baton/io/detail/splats/json_field.hpp>

#include <fmt/core.h>

#include <cmath>

namespace baton::detail {

nlohmann::json parse_json(std::string_view text, const Path& path) {
    const auto refuse = [&](std::string_view cause) {
        return Error{Errc::bad_input, "read", path.string(), cause};
    };
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw refuse("it is UTF-16; save it as UTF-8");
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& failure) {
        std::string_view cause = failure.what();
        cause.remove_prefix(cause.find(' ') + 1); // The library's own code for it.
        throw refuse(fmt::format("it is not valid JSON: {}",
                                 cause.substr(0, std::min<Index>(cause.find("; last read"), 200))));
    }
}

JsonField JsonField::member(const char* key) const {
    if (!value_.is_object()) throw error("must be an object");
    if (!value_.contains(key)) throw error(fmt::format("lacks \"{}\"", key));
    return {value_[key], path_, place_.empty() ? key : place_ + '.' + key};
}

JsonField JsonField::item(Index index, Index size) const {
    if (!value_.is_array() || value_.size() != size)
        throw error(fmt::format("must be an array of {}", size));
    return {value_[index], path_, fmt::format("{}[{}]", place_, index)};
}

float JsonField::number() const {
    if (!value_.is_number() || !std::isfinite(value_.get<float>()))
        throw error("must be a finite number");
    return value_.get<float>();
}

Index JsonField::whole_number(Index least, Index most) const {
    const double value = value_.is_number() ? value_.get<double>() : -1;
    if (value < double(least) || value > double(most) || value != std::floor(value))
        throw error(fmt::format("must be a whole number from {} to {}", least, most));
    return Index(value);
}

Vec3 JsonField::vector() const {
    return per_component<float, 3>([&](int i) { return item(i, 3).number(); });
}

std::string JsonField::text() const {
    if (!value_.is_string()) throw error("must be a string");
    return value_.get<std::string>();
}

Error JsonField::error(std::string_view complaint) const {
    return {Errc::bad_input, "read", path_.string(),
            fmt::format("{} {}", place_.empty() ? "it" : place_, complaint)};
}

} // namespace baton::detail
