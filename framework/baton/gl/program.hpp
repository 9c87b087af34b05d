#pragma once

#include <baton/core/source.hpp>
#include <baton/gl/object.hpp>
#include <baton/kernel/matrix.hpp>

namespace baton::gl {

/// Linked shaders. After the line `#include <baton/colour_map.glsl>`, a
/// shader can call `colour_map(colour_map_viridis, position)`, which gives sRGB.
class Program : public Object {
public:
    /// Throws `compile_failed`, with the file, the line and that line's text for each error.
    Program(const Context& context, const Source& vertex, const Source& fragment);
    Program(const Context& context, const Source& compute);

    /// Sets a uniform; GLM's types convert. One that the shaders lack or never use is ignored,
    /// as in GL. Throws `bad_argument` if it is of another type.
    void set(const char* name, int value) const;
    void set(const char* name, bool value) const { set(name, int{value}); }
    void set(const char* name, float value) const;
    void set(const char* name, double value) const { set(name, float(value)); }
    void set(const char* name, Vec2 value) const;
    void set(const char* name, Vec3 value) const;
    void set(const char* name, Vec4 value) const;
    void set(const char* name, const Mat4& value) const;

private:
    int locate(const char* name, unsigned type) const;
};

} // namespace baton::gl
