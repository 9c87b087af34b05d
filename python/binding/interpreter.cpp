#include "interpreter.hpp"

#include <baton/core/system.hpp>

#include <atomic>
#include <thread>

namespace baton::python {
namespace {

std::atomic<int> claiming_process = 0;

} // namespace

GilRelease::~GilRelease() {
    try {
        PyEval_RestoreThread(thread_);
    } catch (...) {
        // At exit, Python ends a daemon thread by unwinding it, which would abort the process.
        for (;;) std::this_thread::sleep_for(std::chrono::hours{1});
    }
}

void wait_until(const std::function<bool()>& done) {
    // A sleep overshoots by about 100 us, so a short wait spins.
    for (bool spins = true;; spins = false) {
        {
            const GilRelease released;
            for (const double end = now_us() + 20e3; now_us() < end;) {
                if (done()) return;
                spins ? std::this_thread::yield()
                      : std::this_thread::sleep_for(std::chrono::microseconds{200});
            }
        }
        if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
    }
}

void wait_for(const std::shared_ptr<Marker>& marker) {
    if (marker) wait_until([&] { return marker->done(); });
}

bool is_forked_child() {
    return claiming_process != 0 && claiming_process != detail::process_id();
}

void claim_process() {
    if (claiming_process == 0) claiming_process = detail::process_id();
    if (is_forked_child())
        throw Error{Errc::unavailable, "use Baton", "",
                    "this process was forked from one that had used it, and neither CUDA nor GL "
                    "survives that; draw in the parent, or start workers with \"spawn\""};
}

} // namespace baton::python
