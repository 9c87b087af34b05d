// A virtual display of a test's own.
#pragma once

#include <baton/core/process.hpp>

namespace baton::test {

class VirtualDisplay {
public:
    /// Throws `unavailable` without Xvfb.
    VirtualDisplay();
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay();

    /// "DISPLAY=:N", for the environment of a program.
    std::string variable() const;

private:
    Process server_;
};

} // namespace baton::test
