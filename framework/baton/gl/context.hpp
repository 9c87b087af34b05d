#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace baton::gl {

/// An object that must release its GL resources before their context is destroyed.
class Dependent {
public:
    virtual ~Dependent() = default;
    virtual void context_ending() noexcept = 0;
};

/// A handle to a GL context that a `HeadlessContext`, a `Window` or the host program owns. Copies
/// refer to the same context. Through it, objects know whether they may call GL.
class Context {
public:
    /// The context that is current on this thread. Throws `context_not_current` if there is none,
    /// and `unsupported` if it is older than OpenGL 4.5.
    static Context current();

    Context(const Context&) = default;
    Context& operator=(const Context&) = default;
    /// Whether both refer to the same context, even if they came from separate calls of `current`.
    bool operator==(const Context& other) const;

    bool is_current() const noexcept;
    /// Throws `context_gone` or `context_not_current` unless GL may be called now.
    void require(std::string_view action, std::string_view object = {}) const;

    /// Releases `owner` now if GL may be called, and otherwise at the next `require` or `end`.
    void dispose(std::shared_ptr<void> owner) const noexcept;
    void add_dependent(std::weak_ptr<Dependent> dependent) const;

    /// Call this just before destroying the context, while it is current. Whatever Baton still
    /// shares with CUDA is released, and later use is the error `context_gone`.
    void end() const noexcept;

    const std::string& vendor() const;
    const std::string& renderer() const;
    const std::string& version() const;
    /// Whether the CPU does the drawing, as with llvmpipe.
    bool is_software() const;
    bool has_extension(std::string_view name) const;

private:
    struct State;

    explicit Context(std::shared_ptr<State> state) : state_(std::move(state)) {}
    void drop_disposed() const noexcept;

    std::shared_ptr<State> state_;
};

} // namespace baton::gl
