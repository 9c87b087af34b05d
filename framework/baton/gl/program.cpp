#include <baton/gl/program.hpp>

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>
#include <baton/kernel/colour_map.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace baton::gl {
namespace {

std::string line_of(std::string_view text, int number) {
    std::istringstream lines{std::string{text}};
    std::string line;
    for (int i = 0; i < number; ++i)
        if (!std::getline(lines, line)) return {};
    return std::string{trim(line)};
}

/// Drivers start a message with "0:12(5): " (Mesa), "0(12) : " (NVIDIA) or "ERROR: 0:12: ".
std::string with_file_names(const std::string& log, const Source& source) {
    std::istringstream lines{log};
    std::string named;
    for (std::string line; std::getline(lines, line);) {
        int number = 0, used = 0;
        for (const char* form : {"0:%d(%*d): %n", "0(%d) : %n", "ERROR: 0:%d: %n"})
            if (used == 0) std::sscanf(line.c_str(), form, &number, &used);
        if (used > 0)
            named += fmt::format("\n{}:{}: {}\n    {}", source.name(), number, line.substr(used),
                                 line_of(source.text(), number));
        else if (!trim(line).empty())
            named += '\n' + line;
    }
    return named;
}

std::string log_of(GLuint id, PFNGLGETSHADERINFOLOGPROC read) {
    std::array<char, 4096> text{};
    read(id, text.size(), nullptr, text.data());
    return text.data();
}

/// The colour maps as GLSL, on one line, so that errors keep their line numbers.
std::string colour_map_glsl() {
    std::string constants, stops;
    for (int map = 0; map < std::ssize(detail::colour_map_names); ++map) {
        constants +=
            fmt::format("const int colour_map_{} = {}; ", detail::colour_map_names[map], map);
        for (int stop = 0; stop <= 64; ++stop) {
            const IVec3 levels(colour_at(ColourMap(map), float(stop) / 64) * 1020 + 0.5f);
            stops += fmt::format("{},", levels.x | levels.y << 10 | levels.z << 20);
        }
    }
    stops.pop_back();
    return constants + "const int colour_map_stops[] = int[](" + stops +
           "); vec3 colour_map(int map, float position) {"
           "  float at = 64.0 * (position > 0.0 ? min(position, 1.0) : 0.0);"
           "  int below = min(int(at), 63), first = 65 * map + below;"
           "  ivec3 a = ivec3(colour_map_stops[first]) >> ivec3(0, 10, 20) & 1023;"
           "  ivec3 b = ivec3(colour_map_stops[first + 1]) >> ivec3(0, 10, 20) & 1023;"
           "  return mix(vec3(a), vec3(b), at - float(below)) / 1020.0; }";
}

void attach(GLuint program, GLenum type, const Source& source) {
    std::string text{without_byte_order_mark(source.text())}; // GLSL refuses it.
    constexpr std::string_view include = "\n#include <baton/colour_map.glsl>";
    if (const Index at = text.find(include); at != std::string::npos)
        text.replace(at + 1, include.size() - 1, colour_map_glsl());
    const GLuint shader = glCreateShader(type);
    const char* const first = text.data();
    const auto length = GLint(text.size());
    glShaderSource(shader, 1, &first, &length);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives on while attached.

    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        throw Error{Errc::compile_failed, "compile shader", source.name(),
                    with_file_names(log_of(shader, glGetShaderInfoLog), source)};
}

void link_shaders(const Program& program) {
    glLinkProgram(program.id());
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (!linked)
        throw Error{Errc::compile_failed, "link shaders", program.label(),
                    trim(log_of(program.id(), glGetProgramInfoLog))};
}

const char* type_name(GLenum type) {
    switch (type) {
    case GL_INT:
    case GL_BOOL: return "int or bool";
    case GL_FLOAT: return "float";
    case GL_FLOAT_VEC2: return "vec2";
    case GL_FLOAT_VEC3: return "vec3";
    case GL_FLOAT_VEC4: return "vec4";
    case GL_FLOAT_MAT4: return "mat4";
    default: return "of another type";
    }
}

} // namespace

Program::Program(const Context& context, const Source& vertex, const Source& fragment)
    : Object(context, Kind::program, fmt::format("{} + {}", vertex.name(), fragment.name())) {
    attach(id(), GL_VERTEX_SHADER, vertex);
    attach(id(), GL_FRAGMENT_SHADER, fragment);
    link_shaders(*this);
}

Program::Program(const Context& context, const Source& compute)
    : Object(context, Kind::program, std::string{compute.name()}) {
    attach(id(), GL_COMPUTE_SHADER, compute);
    link_shaders(*this);
}

int Program::locate(const char* name, unsigned type) const {
    context().require("set a uniform of", label());
    const GLuint index = glGetProgramResourceIndex(id(), GL_UNIFORM, name);
    if (index == GL_INVALID_INDEX) return glGetUniformLocation(id(), name); // An array's element.
    GLint declared = 0;
    glGetActiveUniformsiv(id(), 1, &index, GL_UNIFORM_TYPE, &declared);
    if (std::string_view{type_name(declared)} != type_name(type))
        throw Error{Errc::bad_argument, "set uniform", name,
                    fmt::format("it is {} in {}, and the value is {}", type_name(declared), label(),
                                type_name(type))};
    return glGetUniformLocation(id(), name);
}

void Program::set(const char* name, int value) const {
    glProgramUniform1i(id(), locate(name, GL_INT), value);
}

void Program::set(const char* name, float value) const {
    glProgramUniform1f(id(), locate(name, GL_FLOAT), value);
}

void Program::set(const char* name, Vec2 value) const {
    glProgramUniform2fv(id(), locate(name, GL_FLOAT_VEC2), 1, &value.x);
}

void Program::set(const char* name, Vec3 value) const {
    glProgramUniform3fv(id(), locate(name, GL_FLOAT_VEC3), 1, &value.x);
}

void Program::set(const char* name, Vec4 value) const {
    glProgramUniform4fv(id(), locate(name, GL_FLOAT_VEC4), 1, &value.x);
}

void Program::set(const char* name, const Mat4& value) const {
    glProgramUniformMatrix4fv(id(), locate(name, GL_FLOAT_MAT4), 1, GL_FALSE, &value[0].x);
}

} // namespace baton::gl
