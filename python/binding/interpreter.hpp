// Living with the interpreter: its lock, its signals, its forks and its exit.
#pragma once

#include <baton/compute/backend.hpp>
#include <baton/core/error.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <mutex>

namespace baton::python {

namespace py = pybind11;

class [[nodiscard]] GilRelease {
public:
    GilRelease() = default;
    GilRelease(const GilRelease&) = delete;
    GilRelease& operator=(const GilRelease&) = delete;
    ~GilRelease();

private:
    PyThreadState* thread_ = PyEval_SaveThread();
};

/// Waits without the GIL. Ctrl-C raises KeyboardInterrupt.
void wait_until(const std::function<bool()>& done);
/// The same for a marker, which may be null.
void wait_for(const std::shared_ptr<Marker>& marker);

/// Call it before using CUDA or GL. Throws `unavailable` if this is a forked child.
void claim_process();
/// Whether this process was forked from one that had used CUDA or GL. Their objects are then still
/// the parent's, and their threads are missing, so they are neither used nor destroyed.
bool is_forked_child();

/// An object that Python may use from any thread, close at any time and inherit through a fork.
template <class T> class Guarded {
public:
    template <class... Arguments> explicit Guarded(const Arguments&... arguments) {
        claim_process();
        const GilRelease released;
        object_ = std::make_unique<T>(arguments...);
    }
    Guarded(const Guarded&) = delete;
    Guarded& operator=(const Guarded&) = delete;
    ~Guarded() { close(); }

    /// Calls `work` with the object, and without the GIL.
    template <class Work> auto use(const Work& work) {
        claim_process();
        const GilRelease released;
        const std::scoped_lock lock{mutex_};
        if (!object_) throw Error{Errc::unavailable, "use the viewer", "", "it has been closed"};
        return work(*object_);
    }

    void close() {
        if (is_forked_child()) {
            std::ignore = object_.release();
            return;
        }
        const GilRelease released;
        const std::scoped_lock lock{mutex_};
        object_.reset();
    }

private:
    std::mutex mutex_;
    std::unique_ptr<T> object_;
};

// Each adds its part to the module.
void bind_arrays(py::module_& module);
void bind_viewer(py::module_& module);
void bind_live_view(py::module_& module);
void bind_sharing(py::module_& module);

} // namespace baton::python
