#include <baton/interop/detail/gl_clock.hpp>

#include <baton/core/system.hpp>
#include <baton/gl/internal/state.hpp>
#include <baton/gl/object.hpp>
#include <baton/interop/detail/timestamps.hpp>

#include <glad/gl.h>

#include <algorithm>

namespace baton::detail {
namespace {

class QueryClock final : public StageClock {
public:
    explicit QueryClock(const gl::Context& context) : context_(context) {}

    void stamp(std::size_t slot) override {
        while (queries_.size() <= slot)
            queries_.emplace_back(context_, gl::Object::Kind::query, "stage timer", GL_TIMESTAMP);
        glQueryCounter(queries_[slot].id(), GL_TIMESTAMP);
    }

    std::optional<Interval> read(std::size_t begin, std::size_t end, bool wait) override {
        context_.require("read GL's timers");
        if (!wait && result(end, GL_QUERY_RESULT_AVAILABLE) == 0) return std::nullopt;
        const GLint64 first = result(begin, GL_QUERY_RESULT), last = result(end, GL_QUERY_RESULT);
        if (bits_ == 0) glGetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits_);
        return Interval{host_time_of(first), std::max(microseconds_between(first, last), 0.0)};
    }

    void push_label(std::string_view label) override {
        label = label.empty() ? "unnamed" : label.substr(0, gl::longest_label);
        glPushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, GLsizei(label.size()), label.data());
    }
    void pop_label() override { glPopDebugGroup(); }

private:
    GLint64 result(std::size_t slot, GLenum which) const {
        // With a query buffer bound, GL would treat our pointer as an offset into it.
        const GLuint previous_buffer = gl::get_integer(GL_QUERY_BUFFER_BINDING);
        if (previous_buffer != 0) glBindBuffer(GL_QUERY_BUFFER, 0);
        GLint64 value = 0;
        glGetQueryObjecti64v(queries_[slot].id(), which, &value);
        if (previous_buffer != 0) glBindBuffer(GL_QUERY_BUFFER, previous_buffer);
        return value;
    }

    double microseconds_between(GLint64 from, GLint64 to) const {
        return double(nanoseconds_between(from, to, bits_)) / 1e3;
    }

    double host_time_of(GLint64 nanoseconds) {
        if (now_us() - anchor_host_us_ > 2e6) { // The two clocks drift apart.
            glGetInteger64v(GL_TIMESTAMP, &anchor_ns_);
            anchor_host_us_ = now_us();
        }
        return anchor_host_us_ + microseconds_between(anchor_ns_, nanoseconds);
    }

    gl::Context context_;
    std::vector<gl::Object> queries_;
    GLint bits_ = 0;
    GLint64 anchor_ns_ = 0;
    double anchor_host_us_ = -1e9;
};

} // namespace

std::unique_ptr<StageClock> make_gl_clock(const gl::Context& context) {
    return std::make_unique<QueryClock>(context);
}

} // namespace baton::detail
