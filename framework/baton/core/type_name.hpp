// C++ type names as text, for comparing a program's types with a separately compiled kernel's.
#pragma once

#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace baton {
namespace detail {

/// The C++ name of a linker symbol, without any unnamed namespace. A C symbol stays as it is.
std::string demangle(const std::string& symbol);

std::string name_of(const std::type_info& type);

/// A name split at its last bracketed list: "void f<int>(A<1, 2>, char)" at "()" has the head
/// "void f<int>" and two items.
struct NameList {
    std::string head;
    std::vector<std::string> items;
};

/// `brackets` is "()" or "<>". With no such list, all of `name` is the head.
NameList split_last_list(std::string_view name, std::string_view brackets);

} // namespace detail

/// "baton::Span<float const>".
template <class T> const std::string& type_name() {
    static const std::string name = detail::name_of(typeid(T));
    return name;
}

} // namespace baton
