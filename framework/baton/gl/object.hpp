#pragma once

#include <baton/gl/context.hpp>

namespace baton::gl {

/// Owns one GL object name. If it is destroyed where its context is not current, the name is
/// deleted the next time that the context is used; if the context is gone, so is the name.
class Object {
public:
    enum class Kind { buffer, texture, renderbuffer, framebuffer, vertex_array, program, query };

    /// Makes a new name. `target` is for textures and queries; `label` shows in GL debuggers.
    Object(const Context& context, Kind kind, std::string label, unsigned target = 0);
    /// Wraps a name that someone else owns, and never deletes it.
    static Object borrow(const Context& context, Kind kind, unsigned id, std::string label);

    Object(Object&& other) noexcept;
    Object& operator=(Object&& other) noexcept;
    ~Object();

    unsigned id() const { return id_; }
    const Context& context() const { return context_; }
    const std::string& label() const { return label_; }

private:
    Object(const Context& context, Kind kind, unsigned id, std::string label);

    Context context_;
    Kind kind_;
    std::string label_;
    unsigned id_ = 0;
    bool owned_ = false;
};

/// A sync object, with which the CPU waits for GL's earlier commands.
class Fence {
public:
    /// Marks all commands so far.
    explicit Fence(const Context& context);
    Fence(const Fence&) = delete;
    Fence& operator=(const Fence&) = delete;
    ~Fence();

    void wait() const;

private:
    Context context_;
    void* sync_;
};

} // namespace baton::gl
