#include <baton/launch/arguments.hpp>

#include <baton/core/error.hpp>

#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <limits>

namespace baton {
namespace {

std::string describe(const KernelParameter& parameter) {
    return parameter.type.empty() ? fmt::format("{} bytes", parameter.bytes) : parameter.type;
}

[[noreturn]] void refuse_at(const KernelSignature& signature, Index position,
                            std::string_view complaint) {
    throw Error{Errc::bad_argument, "launch kernel", signature.name,
                fmt::format("argument {} {}; the kernel is {}", position + 1, complaint,
                            to_string(signature))};
}

} // namespace

void KernelSignature::add(Index size, std::string type) {
    parameters.push_back({std::move(type), size, bytes});
    bytes += size;
}

Items KernelSignature::items(const Extent& extent) const {
    if (element_rank == 1) return {extent.count(), 1};
    if (element_rank > 1) return {extent, element_rank};
    return {extent, extent.depth != 1 ? 3 : extent.height != 1 ? 2 : 1};
}

std::string to_string(const KernelSignature& signature) {
    constexpr std::array indices{"Index", "Index2", "Index3"};
    std::vector<std::string> words;
    if (signature.element_rank > 0) words.emplace_back(indices.at(signature.element_rank - 1));
    for (const KernelParameter& parameter : signature.parameters)
        words.push_back(describe(parameter));
    return fmt::format("{}({})", signature.name, fmt::join(words, ", "));
}

namespace detail {

KernelArguments::KernelArguments(const KernelSignature& signature, Index count)
    : signature_(signature), bytes_(signature.bytes) {
    const Index wanted = signature.parameters.size();
    if (count < wanted)
        refuse_at(signature, count,
                  fmt::format("({}) is missing", describe(signature.parameters[count])));
    if (count > wanted) refuse_at(signature, wanted, "is extra");
}

bool KernelArguments::convert(long double number, bool is_integer) {
    const auto into = [&]<class T>(T) {
        // If only sizes are known, an int cannot be told from a float, so nothing is converted.
        if (next().type != type_name<T>()) return false;
        if constexpr (std::is_integral_v<T>) {
            if (!is_integer) return false;
            if (number < std::numeric_limits<T>::min() || number > std::numeric_limits<T>::max())
                refuse_at(signature_, position_,
                          fmt::format("is {:.0f}, which does not fit {}", number, next().type));
        } else if (std::isfinite(number) && std::abs(number) > std::numeric_limits<T>::max()) {
            refuse_at(signature_, position_,
                      fmt::format("is {:g}, which does not fit {}", number, next().type));
        }
        put(static_cast<T>(number));
        return true;
    };
    const auto into_any = [&](auto... kinds) { return (into(kinds) || ...); };
    // `long` and `long long` are distinct types, and a kernel may declare either.
    return into_any(0.0f, 0.0, 0, 0U, 0L, 0UL, 0LL, 0ULL, Int16{}, Uint16{}, Int8{}, Uint8{},
                    char{}, bool{});
}

void KernelArguments::refuse(std::string_view given, Index bytes) const {
    const KernelParameter& wanted = next();
    // Two structs of one name can differ.
    const bool by_size = bytes > 0 && (wanted.type.empty() || wanted.type == given);
    refuse_at(signature_, position_,
              by_size ? fmt::format("is {} of {} bytes, not {} bytes", given, bytes, wanted.bytes)
                      : fmt::format("is {}, not {}", given, describe(wanted)));
}

void** KernelArguments::addresses(const Extent& extent) {
    if (signature_.element_rank > 0) {
        std::memcpy(bytes_.data(), &extent, sizeof extent);
        addresses_.assign(1, bytes_.data());
    } else {
        addresses_.resize(signature_.parameters.size());
        for (Index i = 0; i < addresses_.size(); ++i)
            addresses_[i] = bytes_.data() + signature_.parameters[i].offset;
    }
    return addresses_.data();
}

} // namespace detail
} // namespace baton
