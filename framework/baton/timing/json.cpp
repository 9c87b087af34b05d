#include <baton/timing/json.hpp>

#include <baton/core/error.hpp>

#include <nlohmann/json.hpp>

namespace baton {
namespace {

using Document = nlohmann::ordered_json;

Document document_of(const Json& json) {
    const auto convert = []<class T>(const T& value) -> Document {
        if constexpr (std::is_same_v<T, Json::List>) {
            Document list = Document::array();
            for (const Json& item : value) list.push_back(document_of(item));
            return list;
        } else if constexpr (std::is_same_v<T, Json::Object>) {
            Document object = Document::object();
            for (const auto& [key, item] : value) object[key] = document_of(item);
            return object;
        } else {
            return value;
        }
    };
    return std::visit(convert, json.value());
}

std::string text_of(const Document& document, int indent) {
    // File names need not be valid UTF-8.
    return document.dump(indent, ' ', false, Document::error_handler_t::replace);
}

void require_object(const Json& json, std::string_view action, std::string_view name) {
    if (!std::holds_alternative<Json::Object>(json.value()))
        throw Error{Errc::bad_argument, action, name, "that takes a value from Json::object"};
}

} // namespace

Json Json::object(Object members) {
    Json json;
    json.value_ = std::move(members);
    return json;
}

void Json::set(std::string_view key, Json value) {
    require_object(*this, "set JSON member", key);
    auto& members = std::get<Object>(value_);
    std::erase_if(members, [&](const auto& member) { return member.first == key; });
    members.emplace_back(key, std::move(value));
}

std::string Json::text() const {
    return text_of(document_of(*this), -1);
}

void write_report(const Path& path, const Json& report) {
    require_object(report, "write report", path.native());
    Document document{{"format", 1}};
    document.update(document_of(report));
    const std::string text = text_of(document, 2) + '\n';
    if (path == "-")
        write_standard_output(text);
    else
        write_file(path, text);
}

} // namespace baton
