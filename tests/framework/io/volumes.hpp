// Volumes with headers, written as their specifications say.
#pragma once

#include <support/errors.hpp>
#include <support/files.hpp>

#include <baton/io/volume.hpp>

#include <algorithm>

namespace baton::test {

template <class T>
std::string bytes_of_all(const std::vector<T>& numbers, bool big_endian = false) {
    std::string bytes{reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
    for (auto at = bytes.begin(); big_endian && at != bytes.end(); at += sizeof(T))
        std::reverse(at, at + sizeof(T));
    return bytes;
}

/// Whether the build has both libraries.
inline bool reads_volume_headers() {
    const Scratch scratch;
    return std::ranges::none_of(std::array{"NRRD0004\n", "\x1f\x8b\x08"}, [&](const char* start) {
        return bool(
            fails_with(Errc::unavailable, {}, [&] { read_volume(scratch.file("a", start)); }));
    });
}

} // namespace baton::test
