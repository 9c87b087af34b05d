#include <baton/diagnostics/detail/profile/workloads.hpp>

#include <baton/core/error.hpp>
#include <baton/gl/internal/state.hpp>

#include <baton_shaders.hpp>

#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <bit>

namespace baton::profile {
namespace {

constexpr Index word_bytes = 16; // A buffer's element.

/// Sets `rounds` so that `run_and_wait` lasts `wanted_us` longer than with none.
void calibrate(Uint32& rounds, double wanted_us, const std::function<void()>& run_and_wait) {
    const auto time_of = [&](Uint32 tried) {
        rounds = tried;
        return time_runs(run_and_wait, {.warm_up_us = 10e3, .measure_us = 20e3}).median_us;
    };
    constexpr Uint32 many = 20000;
    const double idle_us = time_of(1), round_us = std::max(time_of(many) - idle_us, 1.0) / many;
    rounds = Uint32(std::min(wanted_us / round_us, 2e8));
}

void check_counters(const CheckCounters& counters, Uint32 checks, const Case& what,
                    std::string_view reader) {
    if (counters.wrong != 0 || counters.completed != checks)
        throw Error{Errc::wrong_result, "trust the times of", what.name(),
                    fmt::format("{} found {} wrong elements, and finished {} of {} checks", reader,
                                counters.wrong, counters.completed, checks)};
}

gl::Object compute_program(const gl::Context& context, const Source& source,
                           std::string_view definitions = {}) {
    gl::Object program{context, gl::Object::Kind::program, std::string{source.name()}};
    const std::string text = fmt::format("#version 450 core\n{}\n{}", definitions, source.text());
    const char* const start = text.c_str();
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    glShaderSource(shader, 1, &start, nullptr);
    glCompileShader(shader);
    glAttachShader(program.id(), shader);
    glLinkProgram(program.id());
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    GLint linked = 0;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (!linked) throw Error{Errc::compile_failed, "build shader", source.name(), log.data()};
    return program;
}

/// Makes a program current while it lives.
class ProgramScope {
public:
    ProgramScope(const gl::Object& program, const gl::Buffer& counters)
        : before_(gl::get_integer(GL_CURRENT_PROGRAM)) {
        glUseProgram(program.id());
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, counters.id());
    }
    ProgramScope(const ProgramScope&) = delete;
    ProgramScope& operator=(const ProgramScope&) = delete;
    ~ProgramScope() { glUseProgram(before_); }

private:
    GLint before_;
};

struct RawFormat {
    GLenum sized;
    const char *name, *mask;
};

/// GL lets a shader access any texture through the unsigned integer format of the same pixel size.
RawFormat raw_format(Index pixel_bytes) {
    constexpr std::array<RawFormat, 5> formats{{{GL_R8UI, "r8ui", "0xFFu, 0, 0, 0"},
                                                {GL_R16UI, "r16ui", "0xFFFFu, 0, 0, 0"},
                                                {GL_R32UI, "r32ui", "~0u, 0, 0, 0"},
                                                {GL_RG32UI, "rg32ui", "~0u, ~0u, 0, 0"},
                                                {GL_RGBA32UI, "rgba32ui", "~0u"}}};
    return formats.at(std::countr_zero(pixel_bytes));
}

void clear(const gl::Buffer& buffer) {
    glClearNamedBufferData(buffer.id(), GL_R8, GL_RED, GL_UNSIGNED_BYTE, nullptr);
}

} // namespace

KernelWorkload::KernelWorkload(const Device& device, double busy_us)
    : queue_(device), counters_(device, 1, "tally") {
    queue_.zero(counters_);
    if (busy_us > 0)
        calibrate(rounds_, busy_us, [this] {
            stay_busy();
            queue_.finish();
        });
}

void KernelWorkload::pass(const Case& what, const MappedResource& mapped, PatternIds patterns) {
    const Index element_bytes = what.resource ? what.resource->bytes() : word_bytes;
    const Index count = what.bytes() / element_bytes;
    const Pass pass{patterns, Uint32(element_bytes), Uint32(count - 1), counters_.data()};
    if (mapped.image)
        queue_.launch(pass_over_surface, what.extent, mapped.image->surface(), pass);
    else
        queue_.launch(pass_over_memory, count, static_cast<Uint8*>(mapped.data), pass);
    if (patterns.expect != 0) ++checks_;
}

void KernelWorkload::stay_busy() {
    if (rounds_ > 0) queue_.launch(keep_busy, 1, rounds_, counters_);
}

void KernelWorkload::verify(const Case& what) {
    const CheckCounters counters = queue_.download(counters_).front();
    queue_.zero(counters_);
    check_counters(counters, std::exchange(checks_, 0), what, "the kernel");
}

GlWorkload::GlWorkload(const gl::Context& context, double busy_us)
    : counters_(context, sizeof(CheckCounters), gl::Buffer::Home::gpu, "tally") {
    clear(counters_);
    if (busy_us <= 0) return;
    busy_ = compute_program(context, shaders::profile_busy_comp);
    calibrate(rounds_, busy_us, [this] {
        stay_busy();
        glFinish();
    });
}

const gl::Object& GlWorkload::program_for(Index pixel_bytes) {
    if (const auto known = programs_.find(pixel_bytes); known != programs_.end())
        return known->second;
    const std::string definitions =
        pixel_bytes == 0 ? ""
                         : fmt::format("#define FORMAT {}\n#define MASK uvec4({})",
                                       raw_format(pixel_bytes).name, raw_format(pixel_bytes).mask);
    gl::Object program =
        compute_program(counters_.context(), shaders::profile_pass_comp, definitions);
    return programs_.emplace(pixel_bytes, std::move(program)).first->second;
}

void GlWorkload::pass(const Case& what, unsigned id, PatternIds patterns) {
    const Index pixel_bytes = what.resource ? what.resource->bytes() : 0;
    const ProgramScope program{program_for(pixel_bytes), counters_};
    if (what.resource) {
        const GLenum access = patterns.write == 0    ? GL_READ_ONLY
                              : patterns.expect == 0 ? GL_WRITE_ONLY
                                                     : GL_READ_WRITE;
        glBindImageTexture(0, id, 0, GL_FALSE, 0, access, raw_format(pixel_bytes).sized);
        glUniform4ui(0, patterns.expect, patterns.write, 0, GLuint(what.extent.count() - 1));
        glDispatchCompute(GLuint(divide_up(what.extent.width, 32)),
                          GLuint(divide_up(what.extent.height, 8)), 1);
    } else {
        constexpr Index most_bytes = 64 << 20; // Half the range that every GL can bind.
        for (Index offset = 0; offset < what.bytes(); offset += most_bytes) {
            const Index bytes = std::min(most_bytes, what.bytes() - offset);
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, id, GLintptr(offset), GLsizeiptr(bytes));
            glUniform4ui(0, patterns.expect, patterns.write, GLuint(offset / word_bytes),
                         GLuint(what.bytes() / word_bytes - 1));
            glDispatchCompute(GLuint(divide_up(bytes / word_bytes, 256)), 1, 1);
        }
    }
    if (patterns.write != 0) glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (patterns.expect != 0) ++checks_;
}

void GlWorkload::stay_busy() const {
    if (rounds_ == 0) return;
    constexpr Uint32 most_rounds = 50000; // Mesa's software GL cuts longer loops short.
    const ProgramScope program{*busy_, counters_};
    for (Uint32 done = 0; done < rounds_; done += most_rounds) {
        glUniform1ui(0, std::min(most_rounds, rounds_ - done));
        glDispatchCompute(1, 1, 1);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); // One after another.
    }
}

void GlWorkload::verify(const Case& what) {
    CheckCounters counters{};
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(counters_.id(), 0, sizeof counters, &counters);
    clear(counters_);
    check_counters(counters, std::exchange(checks_, 0), what, "GL");
}

} // namespace baton::profile
