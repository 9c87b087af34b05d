// Tiny videos, made and examined by the real ffmpeg.
#pragma once

#include <support/errors.hpp>
#include <support/program.hpp>

#include <baton/core/text.hpp>
#include <baton/io/detail/video/ffmpeg.hpp>

#include <iterator>
#include <sstream>

namespace baton::test {

class WithFfmpeg : public testing::Test {
protected:
    using Words = std::vector<std::string>;

    void SetUp() override {
        try {
            run_process({"ffprobe", "-version"});
        } catch (const Error& error) {
            GTEST_SKIP() << error.what();
        }
    }

    /// Runs a command whose words hold no spaces, and gives what it prints.
    std::string tool(const std::string& command) const {
        std::istringstream text{command};
        const ProcessResult result =
            run_process({std::istream_iterator<std::string>{text}, {}}, {.folder = scratch.path()});
        EXPECT_EQ(result.status, 0) << command << '\n' << result.errors;
        return result.output;
    }

    /// `options` follow the source of frames.
    void make(const std::string& name, const std::string& source,
              const std::string& options) const {
        tool("ffmpeg -v error -y -f lavfi -i " + source + " " + options + " " + name);
    }

    std::string probe(const std::string& name, const std::string& entries,
                      const std::string& streams = "v") const {
        return std::string{trim(tool("ffprobe -v error -count_frames -of csv=p=0 -select_streams " +
                                     streams + " -show_entries " + entries + " " + name))};
    }

    static std::string frame_times(const std::string& mode) {
        return std::string{" "} + detail::frame_rate_option(detail::has_old_ffmpeg("test", "")) +
               ' ' + mode;
    }

    bool has_encoder(const std::string& name) const {
        return tool("ffmpeg -v error -encoders").find(' ' + name + ' ') != std::string::npos;
    }

    /// In 8-bit levels, between the frames as a player shows them.
    double mean_difference(const std::string& a, const std::string& b) const {
        const std::string raw = frame_times("passthrough") +
                                " -sws_flags accurate_rnd+full_chroma_int "
                                "-f rawvideo -pix_fmt rgb24 -";
        const std::string first = tool("ffmpeg -v error -i " + a + raw);
        const std::string second = tool("ffmpeg -v error -i " + b + raw);
        if (first.size() != second.size() || first.empty()) return 255;
        double sum = 0;
        for (Index i = 0; i < first.size(); ++i)
            sum += std::abs(Uint8(first[i]) - Uint8(second[i]));
        return sum / double(first.size());
    }

    Scratch scratch;
};

} // namespace baton::test
