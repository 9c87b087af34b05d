#include <baton/core/type_name.hpp>

#include <baton/core/text.hpp>

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace baton::detail {
namespace {

std::string demangled_name(const char* mangled) {
    const std::unique_ptr<char, void (*)(void*)> text{
        abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free};
    std::string name = text ? text.get() : mangled;
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    for (auto at = name.find(unnamed); at != std::string::npos; at = name.find(unnamed, at))
        name.erase(at, unnamed.size());
    return name;
}

} // namespace

std::string demangle(const std::string& symbol) {
    // Without this test a kernel named f would be read as the type float.
    return symbol.starts_with("_Z") ? demangled_name(symbol.c_str()) : symbol;
}

std::string name_of(const std::type_info& type) {
    return demangled_name(type.name());
}

NameList split_last_list(std::string_view name, std::string_view brackets) {
    NameList list{std::string{name}, {}};
    std::size_t end = name.rfind(brackets[1]);
    if (end == std::string_view::npos) return list;
    int depth = 0;
    for (std::size_t at = end; at-- > 0;) {
        const char c = name[at];
        if (depth == 0 && (c == ',' || c == brackets[0])) {
            if (const auto item = trim(name.substr(at + 1, end - at - 1)); !item.empty())
                list.items.emplace(list.items.begin(), item);
            end = at;
            if (c == ',') continue;
            list.head = name.substr(0, at);
            break;
        }
        depth += int(c == ')' || c == '>') - int(c == '(' || c == '<');
    }
    return list;
}

} // namespace baton::detail
