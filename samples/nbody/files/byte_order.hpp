// Numbers in binary files of either byte order.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace nbody {

template <class T> T load(std::string_view bytes, std::size_t offset, std::endian order) {
    std::array<char, sizeof(T)> raw{};
    std::memcpy(raw.data(), bytes.data() + offset, raw.size());
    if (order != std::endian::native) std::ranges::reverse(raw);
    return std::bit_cast<T>(raw);
}

template <class T> void append_big_endian(std::string& bytes, T value) {
    auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (std::endian::native != std::endian::big) std::ranges::reverse(raw);
    bytes.append(raw.data(), raw.size());
}

} // namespace nbody
