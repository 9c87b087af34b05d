#pragma once

#include <baton/kernel/portable.hpp>

#include <string>

namespace baton {

/// A progress bar on standard error. It shows only on a terminal, only once the work has lasted
/// half a second, and leaves nothing behind.
class Progress {
public:
    /// A total of 0 shows nothing.
    Progress(std::string label, Index total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// `detail` follows the bar, as far as the line has room.
    void show(Index done, std::string_view detail = {});

private:
    std::string label_;
    Index total_;
    double next_us_;
    bool shown_ = false;
};

} // namespace baton
