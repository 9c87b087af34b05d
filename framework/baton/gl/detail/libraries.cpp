#include <baton/gl/detail/libraries.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/internal/current.hpp>

#include <glad/gl.h>

#include <mutex>

namespace baton::gl {
namespace {

template <class Library> const Library* open_once() {
    static const std::optional<Library> opened = []() -> std::optional<Library> {
        try {
            return Library{};
        } catch (const Error&) {
            return std::nullopt;
        }
    }();
    return opened ? &*opened : nullptr;
}

} // namespace

const Egl* egl() {
    return open_once<Egl>();
}

const Glx* glx() {
    return open_once<Glx>();
}

void load_functions() {
    // The addresses serve every context, so one table is enough. glad leaves out what the current
    // context lacks, so after one that was too old it must load again.
    static std::mutex mutex;
    const std::scoped_lock lock{mutex};
    if (!baton_GLAD_GL_VERSION_4_5) baton_gladLoadGL(function_address);
}

} // namespace baton::gl
