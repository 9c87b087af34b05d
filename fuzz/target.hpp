// What every fuzz target shares. Each is a program that includes this once and defines `fuzz`.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/process.hpp>

#include <cstdint>
#include <type_traits>

/// Gets each input. Any exception that leaves it is a finding.
void fuzz(std::string_view bytes);

/// What `read` gives, or nothing if it blames its input, which is the only way that it may fail.
template <class Read> std::optional<std::invoke_result_t<Read>> unless_refused(const Read& read) {
    try {
        return read();
    } catch (const baton::Error& error) {
        if (baton::exit_status(error) != 2) throw;
        return std::nullopt;
    }
}

inline void require(bool holds, const char* property) {
    if (!holds) throw std::logic_error{std::string{"it is not true that "} + property};
}

/// For the readers and writers that take a file's name.
inline baton::Path scratch_file(const char* name) {
    static const baton::TemporaryFolder folder;
    std::filesystem::remove(folder.path() / name); // Replacing a file would wait for the disk.
    return folder.path() / name;
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
