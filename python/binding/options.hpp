// Keyword arguments to members of structs, and back.
#pragma once

#include "interpreter.hpp"

#include <baton/app/camera.hpp>
#include <baton/draw/styles.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace baton::python {

inline std::span<const char* const> choices_for(ColourMap /*unused*/) {
    return detail::colour_map_names;
}
inline std::span<const char* const> choices_for(Camera::Mode /*unused*/) {
    static constexpr std::array names{"orbit", "fly", "flat"};
    return names;
}
inline std::span<const char* const> choices_for(Camera::Up /*unused*/) {
    static constexpr std::array names{"y", "z", "x", "-y", "-z", "-x"};
    return names;
}

/// Each call reads one keyword, and leaves its member as it is if that is absent or None.
class Options {
public:
    Options(std::string_view function, py::dict given)
        : function_(function), given_(std::move(given)) {}

    /// Null if it is absent or None.
    py::handle find(const char* name) {
        known_.emplace_back(name);
        const py::handle value = PyDict_GetItemString(given_.ptr(), name);
        return value.is_none() ? py::handle{} : value;
    }

    template <class T> void operator()(const char* name, T& member) {
        if (const py::handle value = find(name)) convert(name, value, member);
    }

    /// Throws TypeError for a keyword that nothing has read.
    void finish() const {
        for (const auto& item : given_)
            if (const std::string key = py::str(item.first); std::ranges::count(known_, key) == 0)
                throw py::type_error{fmt::format("{} takes no \"{}\"; it takes {}", function_, key,
                                                 fmt::join(known_, ", "))};
    }

private:
    template <class Exception = py::type_error>
    static Exception refusal(const char* name, py::handle value, std::string_view wanted) {
        return Exception{
            fmt::format("{} must be {}, not {:.80}", name, wanted, std::string{py::repr(value)})};
    }

    template <class T> static T cast(const char* name, py::handle value, std::string_view wanted) {
        try {
            return value.cast<T>();
        } catch (const py::cast_error&) {
            throw refusal(name, value, wanted);
        }
    }

    static std::vector<double> numbers(const char* name, py::handle value, Index least,
                                       Index most) {
        const std::string wanted = least == most
                                       ? fmt::format("{} finite numbers", least)
                                       : fmt::format("{} or {} finite numbers", least, most);
        auto list = cast<std::vector<double>>(name, value, wanted);
        if (list.size() < least || list.size() > most ||
            !std::ranges::all_of(list, [](double number) { return std::isfinite(number); }))
            throw refusal<py::value_error>(name, value, wanted);
        return list;
    }

    template <class T> static void convert(const char* name, py::handle value, T& member) {
        if constexpr (requires { member.emplace(); }) {
            typename T::value_type inner{};
            convert(name, value, inner);
            member = inner;
        } else if constexpr (std::is_enum_v<T>) {
            const auto choices = choices_for(member);
            const auto found = std::ranges::find(choices, std::string{py::str(value)});
            if (found == choices.end())
                throw refusal<py::value_error>(name, value,
                                               fmt::format("one of {}", fmt::join(choices, ", ")));
            member = T(found - choices.begin());
        } else if constexpr (std::is_same_v<T, ValueRange>) {
            const std::vector<double> ends = numbers(name, value, 2, 2);
            if (ends[0] >= ends[1]) throw refusal<py::value_error>(name, value, "(low, high)");
            member = {ends[0], ends[1]};
        } else if constexpr (requires { member.z; }) {
            constexpr Index count = sizeof member / sizeof member.z;
            std::vector<double> list = numbers(name, value, 3, count);
            list.push_back(1); // The alpha, if that was left out.
            for (Index i = 0; i < count; ++i) member[int(i)] = float(list[i]);
        } else if constexpr (std::is_same_v<T, float>) {
            member = cast<float>(name, value, "a number");
            if (!std::isfinite(member)) throw refusal<py::value_error>(name, value, "finite");
        } else {
            member = cast<T>(name, value,
                             std::is_same_v<T, bool> ? "True or False"
                             : std::is_integral_v<T> ? "an integer"
                                                     : "text");
        }
    }

    std::string_view function_;
    py::dict given_;
    std::vector<std::string_view> known_;
};

/// The other way: each call adds a member to a dict.
struct Members {
    py::dict values;

    template <class T> void operator()(const char* name, const T& member) {
        if constexpr (std::is_enum_v<T>)
            values[name] = choices_for(member)[Index(member)];
        else if constexpr (requires { member.z; })
            values[name] = py::make_tuple(member.x, member.y, member.z);
        else
            values[name] = member;
    }
};

} // namespace baton::python
